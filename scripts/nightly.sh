#!/usr/bin/env bash
# A night of fuzzing and hunting, and one report. docs/nightly.md is its manual.
set -uo pipefail
shopt -s nullglob

usage() {
  cat <<'TEXT'
Usage: nightly.sh [work|report] [OPTIONS]

`work` fuzzes, runs and hunts; `report` keeps the corpus and merges what `work` left. With neither, it does both.

  --time TIME        For all the fuzzing and hunting, such as 90s, 30m or 5h [default: 10m]
  --engine COMMAND   The engine under test [default: the built-in one]
  --language NAME    Its language [default: ocf]
  --known FILE       Its accepted findings
  --cases PATH       Fixtures to run beside the embedded suite
  --seed N           [default: today's date]
  --shard I/N        With `work`: do part I of N
  --corpus DIR       What is kept from night to night [default: night/corpus]
  --out DIR          Where results and reports go [default: night/out]
  --sanitizer NAME   none, or address on nightly Rust [default: none]
  --no-fuzz          Only run and hunt

CROSSROLL and FUZZERS name a built binary and a folder of built fuzz targets; otherwise cargo builds them.
Exits 0 if nothing is new, 1 for a new finding, and 2 if a part of the night could not be done.
TEXT
}

fail() {
  echo "error: $1" >&2
  exit 2
}

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
stages=both time=10m engine='' language=ocf known='' cases='' seed=$(date -u +%Y%m%d) shard=1/1
corpus=night/corpus out=night/out sanitizer=none fuzz=yes
while (($#)); do
  case $1 in
    work | report) stages=$1 ;;
    --no-fuzz) fuzz='' ;;
    --time | --engine | --language | --known | --cases | --seed | --shard | --corpus | --out | --sanitizer)
      (($# > 1)) || fail "$1 needs a value"
      printf -v "${1#--}" %s "$2"
      shift
      ;;
    -h | --help) usage && exit 0 ;;
    *) fail "unknown argument $1; see --help" ;;
  esac
  shift
done
[[ $time =~ ^([1-9][0-9]*)([smh]?)$ ]] || fail "--time must be such as 90s, 30m or 5h"
case ${BASH_REMATCH[2]} in h) unit=3600 ;; m) unit=60 ;; *) unit=1 ;; esac
seconds=$((BASH_REMATCH[1] * unit))
[[ $seed =~ ^(0|[1-9][0-9]{0,17})$ ]] || fail "--seed must be a number"
[[ $shard =~ ^([1-9][0-9]*)/([1-9][0-9]*)$ ]] || fail "--shard must be I/N"
index=${BASH_REMATCH[1]} count=${BASH_REMATCH[2]}
((index <= count)) || fail "--shard must be I/N, with I from 1 to N"
[[ $stages == work || $count == 1 ]] || fail "--shard is for \`work\`; run \`report\` once, after all the shards"

own=$out/shard-$index
judged=(--language "$language" ${engine:+--engine "$engine"} ${known:+--known "$known"})
status=0

# Both are kept as files, since the report may be written on another machine.
note() { echo "$1" | tee -a "$own/notes"; }
problem() {
  echo "$1" | tee -a "$own/problems" >&2
  status=2
}

# Runs a command that writes the result named $1.
judge() {
  local result=$own/$1.json code
  "$CROSSROLL" "${@:2}" --json "$result"
  code=$?
  ((code <= 2)) && [[ -f $result ]] || problem "shard $shard: $1 gave no result (exit $code)"
  ((code < status)) || status=$((code > 2 ? 2 : code))
}

fuzz_one() {
  local target=$1 budget=$2 artifacts=$own/artifacts/$1 grown=$own/grown/$1 kept=$own/fuzz/$1 log=$own/$1.log
  local dictionary=$root/fuzz/dictionaries/ocf.dict options=(--language ocf) inputs code crash
  case $target in
    fixtures | recordings | replies) dictionary=$root/fuzz/dictionaries/files.dict ;;
    betonquest* | sheetdemon*) dictionary=$root/fuzz/dictionaries/${target%%_*}.dict options=(--language "${target%%_*}") ;;
    differential) [[ $language != ocf ]] || options=("${judged[@]}") ;;
  esac
  mkdir -p "$artifacts" "$grown" "$kept.draft"
  inputs=("$grown" "$root/fuzz/seeds/$target")
  [[ ! -d $corpus/fuzz/$target ]] || inputs+=("$corpus/fuzz/$target")
  local fuzzer=("$FUZZERS/$target" "-artifact_prefix=$artifacts/" -timeout=60 -rss_limit_mb=2048)
  [[ $language != ocf ]] || fuzzer=(env "CROSSROLL_ENGINE=$engine" "CROSSROLL_KNOWN=$known" "${fuzzer[@]}")

  "${fuzzer[@]}" "-max_total_time=$budget" "-seed=$((seed % 2147483647 + 1))" "-dict=$dictionary" "${inputs[@]}" >"$log" 2>&1
  code=$?
  if ((code == 0)); then
    note "$target: $(grep -a '^Done [0-9]* runs' "$log")"
  else
    tail -n 30 "$log" >&2
    crash=("$artifacts"/crash-*)
    # A crash that shows as a case is a finding. Any other end is the fuzzer's own.
    [[ -f ${crash[0]:-} ]] && "$CROSSROLL" shrink --artifact "${crash[0]}" "${options[@]}" --json "$own/$target.json" --export "$artifacts"
    if (($? == 1)) && [[ -f $own/$target.json ]]; then
      ((status > 0)) || status=1
    else
      rm -f "$own/$target.json"
      problem "the fuzzer $target died (exit $code): $(grep -aE -m1 -A1 'ERROR|panicked' "$log" | tr '\n' ' ')See $log"
    fi
  fi

  # Minimising asks no outside engine: coverage is ours alone, and a finding must not cost the corpus.
  if "$FUZZERS/$target" "-artifact_prefix=$grown/" -timeout=60 -merge=1 "$kept.draft" "${inputs[@]}" >>"$log" 2>&1; then
    mv "$kept.draft" "$kept" && rm -r "$grown"
  else
    problem "the corpus of $target could not be minimised. See $log"
  fi
}

work() {
  local targets=() all=() start=() file position left deadline
  { rm -rf "$own" && mkdir -p "$own"; } || fail "cannot write in $out"
  [[ -z $fuzz ]] || for file in "$root"/fuzz/fuzz_targets/*.rs; do all+=("$(basename "$file" .rs)"); done
  for ((position = index - 1; position < ${#all[@]}; position += count)); do targets+=("${all[position]}"); done
  if ((${#targets[@]})) && [[ -z ${FUZZERS:-} ]]; then
    FUZZERS=$root/fuzz/target/$(rustc --print host-tuple)/release
    # With a dictionary, tracing comparisons finds little, and costs a third of the speed.
    (cd "$root" && cargo fuzz build --sanitizer "$sanitizer" --no-trace-compares --target-dir fuzz/target) || {
      problem "the fuzz targets could not be built"
      targets=()
    }
  fi

  deadline=$((SECONDS + seconds))
  for file in ${targets[@]+"${targets[@]}"}; do
    # libFuzzer takes a time of 0 to mean no limit.
    fuzz_one "$file" $((seconds / 2 / ${#targets[@]} > 0 ? seconds / 2 / ${#targets[@]} : 1))
  done
  judge suite run --shard "$shard" "${judged[@]}"
  [[ -z $cases ]] || judge cases run --shard "$shard" "${judged[@]}" "$cases"
  [[ ! -d $corpus/hunt ]] || start+=("$corpus/hunt")
  left=$((deadline - SECONDS > seconds / 4 ? deadline - SECONDS : seconds / 4 + 1))
  judge hunt hunt --shard "$shard" --seed "$seed" --time "$left" "${judged[@]}" --corpus "$own/hunt" ${start[@]+"${start[@]}"}
}

# The old folder goes only once the new one stands beside it.
keep_corpus() {
  local new kept
  mkdir -p "$corpus/fuzz" "$corpus/hunt" || return
  for new in "$out"/shard-*/fuzz/*; do
    [[ $new != *.draft ]] || continue
    kept=$corpus/fuzz/${new##*/}
    rm -rf "$kept.new" && cp -R "$new" "$kept.new" && rm -rf "$kept" && mv "$kept.new" "$kept" || return
  done
  for new in "$out"/shard-*/hunt/*.jsonl; do
    cp "$new" "$corpus/hunt/.new" && mv "$corpus/hunt/.new" "$corpus/hunt/${new##*/}" || return
  done
  "$CROSSROLL" minimise --language "$language" "$corpus/hunt"
}

report() {
  local arguments=("$out"/shard-*/*.json) file flag line
  ((${#arguments[@]})) || arguments+=("--problem=no shard left a result in $out")
  keep_corpus || arguments+=("--problem=the corpus could not be saved in $corpus")
  for file in "$out"/shard-*/notes "$out"/shard-*/problems; do
    flag=--$(basename "$file" s)
    while IFS= read -r line; do arguments+=("$flag=$line"); done <"$file"
  done
  "$CROSSROLL" report "${arguments[@]}" --json "$out/report.json" --html "$out/report.html" \
    --junit "$out/report.xml" --markdown "$out/report.md"
  status=$?
}

if [[ -z ${CROSSROLL:-} ]]; then
  cargo build --release --locked --manifest-path "$root/Cargo.toml" --target-dir "$root/target" || fail "Crossroll could not be built"
  CROSSROLL=$root/target/release/crossroll
fi
# What an earlier night left would be merged as if it were tonight's.
[[ $stages != both ]] || rm -rf "$out"/shard-*
[[ $stages == report ]] || work
[[ $stages == work ]] || report
exit "$status"
