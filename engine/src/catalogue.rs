//! Builds a language's `Rule` type from its list of rules, with the means to observe them and to choose readings.
//!
//! These are macros, not generic types, so that each language has a plain `Observer` trait and a set of fixed size.

/// Defines `Rule`, `Observer` and `RuleSet`. Each ID gets the prefix, and each rule the section it stands under.
macro_rules! catalogue {
    (
        $prefix:literal;
        $($section:literal { $($name:ident $id:literal $text:literal $(.$with:ident($argument:expr))*;)* })*
    ) => {
        /// A rule of the language.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Rule { $($(#[doc = concat!("`", $text, "`")] $name,)*)* }

        static CATALOGUE: [$crate::RuleInfo; Rule::COUNT] =
            [$($($crate::RuleInfo::new(concat!($prefix, $id), $section, $text)$(.$with($argument))*,)*)*];

        impl Rule {
            /// Every rule, in the order of the spec.
            pub const ALL: &[Rule] = &[$($(Rule::$name,)*)*];

            /// The number of rules.
            pub const COUNT: usize = Self::ALL.len();

            /// The rule's ID, text and standing.
            pub fn info(self) -> &'static $crate::RuleInfo {
                &CATALOGUE[self as usize]
            }

            /// What [`info`](Self::info) gives for each of [`ALL`](Self::ALL).
            pub fn catalogue() -> &'static [$crate::RuleInfo] {
                &CATALOGUE
            }

            /// The rule with this ID.
            pub fn from_id(id: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|rule| rule.info().id == id)
            }
        }

        $crate::catalogue::observers!();
    };
}

macro_rules! observers {
    () => {
        /// Hears each rule that the engine applies and each guard that it passes or fails.
        ///
        /// `()` observes nothing and costs nothing. A [`RuleSet`] collects the rules.
        pub trait Observer {
            /// False lets the engine skip the work of telling special situations apart.
            const ACTIVE: bool = true;

            /// The engine applied `rule`.
            fn applied(&mut self, rule: Rule);
        }

        impl Observer for () {
            const ACTIVE: bool = false;

            #[inline]
            fn applied(&mut self, _: Rule) {}
        }

        /// A set of rules.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct RuleSet([u64; Rule::COUNT.div_ceil(64)]);

        impl RuleSet {
            /// Whether `rule` is in the set.
            pub fn contains(&self, rule: Rule) -> bool {
                self.0[rule as usize / 64] >> (rule as usize % 64) & 1 == 1
            }

            /// The rules, in catalogue order.
            pub fn iter(&self) -> impl Iterator<Item = Rule> + use<> {
                self.0.into_iter().enumerate().flat_map(|(word, bits)| {
                    let rest = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
                    rest.take_while(|&bits| bits != 0)
                        .map(move |bits| Rule::ALL[word * 64 + bits.trailing_zeros() as usize])
                })
            }
        }

        impl Observer for RuleSet {
            #[inline]
            fn applied(&mut self, rule: Rule) {
                self.0[rule as usize / 64] |= 1 << (rule as usize % 64);
            }
        }
    };
}

/// Gives a language's `Settings` a choice of readings, and its `Engine` the methods that report rules.
///
/// `Settings` needs a field `readings: [u8; Rule::COUNT]`, and `Engine` the fields `settings` and `observer`.
macro_rules! readings {
    () => {
        impl Settings {
            /// Takes another of the rule's [readings](crate::RuleInfo::readings), counting from 0.
            ///
            /// # Panics
            /// If the rule has no such reading.
            pub fn with_reading(mut self, rule: Rule, reading: usize) -> Self {
                assert!(reading < rule.info().readings().len(), "{} has no reading {reading}", rule.info().id);
                self.readings[rule as usize] = reading as u8;
                self
            }
        }

        impl<'s> Engine<'s> {
            /// An engine that nothing observes.
            pub fn new(settings: &'s Settings) -> Self {
                Self::observed(settings, ())
            }
        }

        impl<'s, O: Observer> Engine<'s, O> {
            /// An engine that reports to `observer`.
            pub fn observed(settings: &'s Settings, observer: O) -> Self {
                Self { settings, observer }
            }

            #[inline]
            pub(super) fn apply(&mut self, rule: Rule) {
                self.observer.applied(rule);
            }

            /// Reports a special situation. Nothing else depends on it, so it is only looked for when observed.
            #[inline]
            pub(super) fn apply_if(&mut self, rule: Rule, holds: impl FnOnce() -> bool) {
                if O::ACTIVE && holds() {
                    self.apply(rule);
                }
            }

            /// Meets an open rule, and gives the position of the reading to follow.
            #[inline]
            pub(super) fn reading(&mut self, rule: Rule) -> u8 {
                self.apply(rule);
                self.settings.readings[rule as usize]
            }

            /// As [`reading`](Self::reading), where it takes work to tell whether the rule is met at all.
            #[inline]
            pub(super) fn reading_if(&mut self, rule: Rule, met: impl FnOnce() -> bool) -> u8 {
                let matters = O::ACTIVE || self.settings.readings[rule as usize] != 0;
                if matters && met() { self.reading(rule) } else { 0 }
            }
        }
    };
}

pub(crate) use {catalogue, observers, readings};
