#!/usr/bin/env bash
# Puts score-trajectory in the runner's temporary folder and names it in the step's
# `binary` output. A release has a release.txt beside this script, with the checksum
# and address of each archive; any other commit is built from source.
# macOS runners have bash 3.2.
set -euo pipefail

fail() {
  echo "::error title=Score Trajectory::$1"
  exit 3
}

sha256() {
  if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -d ' ' -f 1
}

download() {
  local os arch format=tar.gz line sum url
  case $RUNNER_OS in
    Linux) os=linux ;;
    macOS) os=darwin ;;
    Windows) os=windows format=zip ;;
    *) os=$RUNNER_OS ;;
  esac
  case $RUNNER_ARCH in
    X64) arch=amd64 ;;
    ARM64) arch=arm64 ;;
    *) arch=$RUNNER_ARCH ;;
  esac
  line=$(grep -F "_${os}_$arch.$format" "$here/release.txt") ||
    fail "This release has no binary for $RUNNER_OS on $RUNNER_ARCH; use a Linux, macOS or Windows runner on X64 or ARM64."
  read -r sum url <<<"${line%$'\r'}"

  cd "$folder"
  curl --fail --silent --show-error --location --retry 3 --connect-timeout 20 --max-time 300 --output archive "$url" ||
    fail "Could not download $url; check that the runner can reach it, then re-run the job."
  [ "$(sha256 <archive)" = "$sum" ] ||
    fail "$url does not match this release's checksum, so it was not run; re-run the job, and report it if it happens again."
  if [ $format = zip ]; then unzip -q archive "$binary"; else tar -xzf archive "$binary"; fi
}

build() {
  command -v go >/dev/null ||
    fail "This commit of the Action is not a release, and building it needs Go; use a release such as @v1, or add an actions/setup-go step before this one."
  cd "$here/.."
  # The job's own Go settings are meant for its own code.
  GOOS='' GOARCH='' GOFLAGS='' GOWORK=off CGO_ENABLED=0 \
    go build -trimpath -buildvcs=false -ldflags '-s -w' -o "$folder/$binary" . ||
    fail "Could not build the Action from source; use a release such as @v1, or set up the Go version that its go.mod names."
}

here=$(cd "$GITHUB_ACTION_PATH" && pwd)
folder=$(cd "$RUNNER_TEMP" && mktemp -d "$PWD/score-trajectory.XXXXXX")
binary=score-trajectory
if [ "$RUNNER_OS" = Windows ]; then binary=$binary.exe; fi

if [ -f "$here/release.txt" ]; then download; else build; fi
echo "binary=$folder/$binary" >>"$GITHUB_OUTPUT"
