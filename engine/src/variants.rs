//! Enums that can list their variants.

/// Declares an enum whose constant `ALL` has each variant, at the position that casting it gives.
macro_rules! with_all {
    ($(#[$attribute:meta])* pub enum $name:ident { $($variant:ident,)* }) => {
        $(#[$attribute])*
        #[allow(missing_docs)]
        pub enum $name { $($variant,)* }

        impl $name {
            /// Every variant, in order.
            pub const ALL: [Self; [$($name::$variant,)*].len()] = [$(Self::$variant,)*];
        }
    };
}

pub(crate) use with_all;
