//! Prints a function with regular spacing, and only the parentheses that its tree needs.

use super::operator::Level;
use super::{Expression, Function, Kind};
use std::fmt;

/// Something that is still to be printed.
enum Piece<'f> {
    Text(&'f str),
    /// In parentheses, if it is looser than the level.
    Part(Expression<'f>, Level),
}

use Piece::{Part, Text};

impl fmt::Display for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        for (position, slot) in self.slots.iter().enumerate() {
            write!(f, "{}{}", if position == 0 { "(" } else { ", " }, self.text(slot.name))?;
            if let Some(default) = slot.default {
                write!(f, ": {}", self.text(self.constants[default as usize].span))?;
            }
        }
        write!(f, ") = {}", self.body())
    }
}

impl fmt::Display for Expression<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut pending = vec![Part(*self, Level::Conditional)];
        while let Some(piece) = pending.pop() {
            let later = pending.len();
            match piece {
                Text(text) => f.write_str(text)?,
                Part(part, loosest) if part.level() < loosest => {
                    pending.extend([Text("("), Part(part, Level::Conditional), Text(")")]);
                }
                Part(part, _) => part.spell(&mut pending),
            }
            pending[later..].reverse();
        }
        Ok(())
    }
}

impl<'f> Expression<'f> {
    fn level(self) -> Level {
        match self.node().kind {
            Kind::Conditional => Level::Conditional,
            Kind::Binary(operator) => operator.level(),
            Kind::Negate | Kind::Not => Level::Unary,
            _ => Level::Primary,
        }
    }

    /// Adds its pieces, in the order they are read.
    fn spell(self, pieces: &mut Vec<Piece<'f>>) {
        let token = Text(self.function.text(self.node().token));
        let any = |part| Part(part, Level::Conditional);
        match (self.node().kind, self.operands().collect::<Vec<_>>().as_slice()) {
            (Kind::Negate | Kind::Not, &[operand]) => pieces.extend([token, Part(operand, Level::Unary)]),
            (Kind::Binary(operator), &[left, right]) => {
                let [left_level, right_level] = operator.operand_levels();
                pieces.extend([Part(left, left_level), Text(" "), Text(operator.symbol())]);
                pieces.extend([Text(" "), Part(right, right_level)]);
            }
            (Kind::Conditional, &[test, then, otherwise]) => {
                pieces.extend([Part(test, Level::Or), Text(" ? "), any(then), Text(" : "), any(otherwise)]);
            }
            (Kind::Subroutine { .. } | Kind::Call { .. }, arguments) => {
                pieces.extend([token, Text("(")]);
                pieces.extend(arguments.iter().flat_map(|&argument| [Text(", "), any(argument)]).skip(1));
                pieces.push(Text(")"));
            }
            _ => pieces.push(token),
        }
    }
}
