//! The formats that a result can be shown and saved in.

use super::options::print;
use crate::report::markup::{Badge, Html, Junit};
use crate::report::{Report, markdown, terminal};
use crate::{json, output};
use anyhow::Result;
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(next_help_heading = "Reports")]
pub struct Outputs {
    /// Write the result as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write it as one page, which needs no network
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write it as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write it as Markdown, for a job summary or a bug report
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    /// Write its verdict as an SVG badge
    #[arg(long, value_name = "FILE")]
    badge: Option<PathBuf>,
    /// Show which rules the cases meet
    #[arg(long)]
    coverage: bool,
    /// Show every failure in full, not only the smallest of each cause
    #[arg(long, short)]
    pub verbose: bool,
}

type Format = fn(&Report, &mut dyn Write) -> io::Result<()>;

impl Outputs {
    /// Shows and saves a report, and gives the exit code.
    pub fn deliver(&self, mut report: Report) -> Result<u8> {
        report.note_idle_engines();
        let shown = print(|out| {
            if self.coverage {
                terminal::render_coverage(&report, self.verbose, out)?;
            }
            terminal::render(&report, self.verbose, out)
        });
        self.save(report).and_then(|code| shown.map(|()| code))
    }

    /// As [`deliver`](Self::deliver), for a command that has shown its findings in its own way.
    pub fn save(&self, report: Report) -> Result<u8> {
        _ = terminal::render_problems(&report.problems, self.verbose, &mut anstream::stderr());
        let formats: [(_, Format); 5] = [
            (&self.json, |report, out| writeln!(out, "{}", json::to_string_pretty(report))),
            (&self.html, |report, out| writeln!(out, "{}", Html::of(report))),
            (&self.junit, |report, out| writeln!(out, "{}", Junit { report })),
            (&self.markdown, markdown::render),
            (&self.badge, |report, out| writeln!(out, "{}", Badge::of(report))),
        ];
        // One that cannot be written does not cost the others.
        let written: Vec<_> = formats
            .into_iter()
            .filter_map(|(path, format)| Some(output::write_file(path.as_ref()?, |out| Ok(format(&report, out)?))))
            .collect();
        written.into_iter().collect::<Result<()>>().map(|()| report.exit_code())
    }
}
