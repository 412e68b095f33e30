//! Reductions of text that need not parse.

use std::ops::Range;

/// Numbers that a reader knows at a glance, and so are plainer than a shorter one.
const LANDMARKS: [&str; 4] = ["2147483647", "2147483648", "4294967296", "9007199254740991"];

pub fn size(text: &str) -> u64 {
    let weight = |character: char| match character {
        ' ' => 0,
        '0'..='9' => 100 + u64::from(character) - u64::from('0'),
        'a' => 110,
        '!'..='~' => 115,
        _ => 150,
    };
    let numbers = text.split(|character: char| !character.is_ascii_digit());
    let discount: usize = numbers.filter(|number| LANDMARKS.contains(number)).map(|landmark| landmark.len() * 12).sum();
    text.chars().map(weight).sum::<u64>() - discount as u64
}

pub fn spliced(text: &str, range: Range<usize>, with: &str) -> String {
    [&text[..range.start], with, &text[range.end..]].concat()
}

/// Runs of `len` things to delete: halves, then quarters, and so on. Short input gets every short run.
pub fn deletions(len: usize) -> impl Iterator<Item = Range<usize>> {
    let widths = std::iter::successors(Some(len.div_ceil(2)), |&width| {
        (width > 1).then(|| if width > 6 { width.div_ceil(2) } else { width - 1 })
    });
    widths.filter(|&width| width > 0).flat_map(move |width| {
        let step = if len <= 24 { 1 } else { width };
        // From the end, where what is left over usually is.
        (width..=len).rev().step_by(step).map(move |end| end - width..end)
    })
}

/// The maximal runs of bytes that `belongs` accepts.
pub fn runs(text: &str, belongs: impl Fn(char) -> bool) -> Vec<Range<usize>> {
    let offset = |run: &str| run.as_ptr() as usize - text.as_ptr() as usize;
    text.split(|character| !belongs(character))
        .filter(|run| !run.is_empty())
        .map(|run| offset(run)..offset(run) + run.len())
        .collect()
}

/// Smaller numbers, ending in the steps of a binary search.
pub fn smaller(number: u64) -> impl Iterator<Item = u64> {
    let steps = std::iter::successors(Some(number / 2), |step| Some(step / 8)).take_while(|&step| step > 1);
    let round = 10u64.pow(number.max(1).ilog10());
    [0, 1, 2, 3, 6, round]
        .into_iter()
        .chain(steps.take(2).map(move |step| number - step))
        .chain(number.checked_sub(1))
        .filter(move |&other| other < number)
}

pub fn reductions(text: String) -> impl Iterator<Item = String> {
    let bounds: Vec<usize> = text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
    let numbers = runs(&text, |character| character.is_ascii_digit());
    let words = runs(&text, |character| character.is_alphabetic() || !character.is_ascii());

    // Changing every number at once keeps a fault that needs two of them to be equal.
    let everywhere =
        ["0", "1"].map(|digit| numbers.iter().rev().fold(text.clone(), |text, run| spliced(&text, run.clone(), digit)));
    let unwrapped = [text.replace(['(', ')'], ""), text.split_whitespace().collect()];
    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    for run in numbers.into_iter().take(24) {
        let number = text[run.clone()].parse().unwrap_or(u64::MAX);
        edits.extend(LANDMARKS.iter().filter(|_| number > 1 << 30).map(|&landmark| (run.clone(), landmark.to_owned())));
        edits.extend(smaller(number).map(|smaller| (run.clone(), smaller.to_string())));
    }
    edits.extend(words.into_iter().take(24).map(|run| (run, "a".to_owned())));
    edits.extend(text.match_indices(['<', '>']).take(8).map(|(at, _)| (at..at + 1, String::new())));
    let deleted = deletions(bounds.len() - 1).map(move |run| (bounds[run.start]..bounds[run.end], String::new()));
    let edited = deleted.take(200).chain(edits).map(move |(range, with)| spliced(&text, range, &with));
    everywhere.into_iter().chain(unwrapped).chain(edited)
}
