//! An engine that answers 1 to everything, so that only the cost of talking to it is left.

use std::io::{self, BufRead, BufReader, BufWriter, Write};

fn main() -> io::Result<()> {
    let (mut input, mut output) = (BufReader::new(io::stdin().lock()), BufWriter::new(io::stdout().lock()));
    let mut line = String::new();
    while input.read_line(&mut line)? > 0 {
        match line.split_once(",\"case\"") {
            Some((id, _)) => writeln!(output, r#"{id},"answer":{{"value":1,"valueType":"int"}}}}"#)?,
            None => writeln!(output, r#"{{"name":"trivial","version":"1"}}"#)?,
        }
        if !input.buffer().contains(&b'\n') {
            output.flush()?;
        }
        line.clear();
    }
    Ok(())
}
