use crate::{brief, engine, read};
use std::io::{Cursor, Write};

/// The example's manifest, and these files.
fn archive(files: &[(&str, &[u8])]) -> Vec<u8> {
    let (mut zip, manifest) =
        (zip::ZipWriter::new(Cursor::new(Vec::new())), read("examples/sheetdemon/river-ferry/pack.json"));
    for (name, bytes) in [("pack.json", &manifest[..])].iter().chain(files) {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn errors(archive: &[u8]) -> Vec<String> {
    brief(&engine().open(archive).report.errors)
}

#[test]
fn assets_are_verified() {
    let image = read("examples/sheetdemon/river-ferry/assets/ferry.svg");
    let opened = engine().open(&archive(&[("assets/ferry.svg", &image)]));
    assert_eq!((opened.report.errors, opened.report.warnings, &opened.assets["ferry"]), (vec![], vec![], &image));
    assert_eq!(errors(&archive(&[("assets/ferry.svg", b"<svg/>")])), ["SCHEMA /assets/ferry/sha256"]);
    assert_eq!(errors(&archive(&[])), ["UNKNOWN_REF /assets/ferry/path"]);
}

#[test]
fn a_path_that_leaves_is_refused() {
    for name in ["../x", "assets/../../x", "/x", "assets\\..\\..\\x", "C:x"] {
        assert_eq!(errors(&archive(&[(name, b"")])), ["SCHEMA "], "{name}");
    }
}

#[test]
fn a_bomb_is_refused_whatever_size_it_claims() {
    let size = 8u32 << 20;
    let mut bomb = archive(&[("assets/ferry.svg", &vec![0; size as usize])]);
    assert_eq!(errors(&bomb), ["LIMIT /assets/ferry/bytes"]);
    while let Some(at) = bomb.windows(4).position(|window| window == size.to_le_bytes()) {
        bomb[at..at + 4].copy_from_slice(&80u32.to_le_bytes());
    }
    let opened = engine().open(&bomb);
    assert!(opened.assets.is_empty() && opened.report.errors[0].pointer.starts_with("/assets/ferry/"));
}

#[test]
fn what_is_no_pack_is_one_error() {
    for bytes in [&b""[..], b"PK\x03\x04", b"\xff", b"{", b"[]", &archive(&[])[..300]] {
        assert_eq!(errors(bytes), ["SCHEMA "]);
    }
}
