# What the scripts in this folder share. It makes the checkout the current folder, and $work a temporary one.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

bin=${JAVA_HOME:+$JAVA_HOME/bin/}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
  echo "release/${0##*/}: $*" >&2
  exit 1
}

command -v mvn >/dev/null || fail "Maven is needed, but mvn is not on the PATH."

# quietly FOLDER COMMAND...: runs it there. Its output is left in $work/log, and is shown only if it fails.
quietly() {
  (cd "$1" && "${@:2}") >"$work/log" 2>&1 && return
  cat "$work/log" >&2
  fail "this failed in $1: ${*:2}"
}

# unpack COMMIT FOLDER
unpack() {
  git rev-parse --verify --quiet "$1^{commit}" >/dev/null || fail "there is no commit named '$1'."
  mkdir -p "$2"
  git archive "$1" | tar -x -C "$2"
}

# libraries FOLDER: the modules that the BOM of that tree lists, one a line. Each is in the folder of its name.
libraries() {
  sed -n '/<dependencyManagement>/,/<\/dependencyManagement>/s/.*<artifactId>weft-\(.*\)<.*/\1/p' "$1/bom/pom.xml" | sort -u
}
