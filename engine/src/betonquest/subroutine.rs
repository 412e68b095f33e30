//! The table of subroutines.

use super::Rule;

macro_rules! subroutines {
    ($($variant:ident $name:literal $arity:expr;)*) => {
        /// A predefined function, which is called by its bare name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Subroutine { $(#[doc = concat!("`", $name, "`")] $variant,)* }

        impl Subroutine {
            /// Every subroutine, in the order of their names.
            pub const ALL: &[Subroutine] = &[$(Self::$variant,)*];

            /// The subroutine with this name.
            pub fn from_name(name: &str) -> Option<Self> {
                match name { $($name => Some(Self::$variant),)* _ => None }
            }

            /// The name that calls it.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// How many arguments it takes. `None` is any number from one.
            pub fn arity(self) -> Option<usize> {
                match self { $(Self::$variant => $arity,)* }
            }

            /// The rule that says what it gives.
            pub fn rule(self) -> Rule {
                match self { $(Self::$variant => Rule::$variant,)* }
            }
        }
    };
}

subroutines! {
    Abs "abs" Some(1);
    Avg "avg" None;
    Ceil "ceil" Some(1);
    Clamp "clamp" Some(3);
    Cos "cos" Some(1);
    Exp "exp" Some(1);
    Floor "floor" Some(1);
    Log "log" Some(2);
    Max "max" None;
    Min "min" None;
    Round "round" Some(1);
    Sin "sin" Some(1);
    Sqrt "sqrt" Some(1);
    Sum "sum" None;
    Tan "tan" Some(1);
}
