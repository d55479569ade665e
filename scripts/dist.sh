#!/usr/bin/env bash
# Builds dist/: an archive for each system, with its notices, and their checksums.
# usage: dist.sh VERSION GO_BUILD_FLAG...     PLATFORMS narrows the systems.
set -euo pipefail
version=$1
shift

# The licences of Go and of each module that a system's binary links.
notices() {
  cat NOTICE internal/wordnet/data/LICENSE
  printf '\n\n==== Go ====\n\n'
  cat "$(go env GOROOT)/LICENSE"
  go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}} {{.Dir}}{{end}}{{end}}' ./cmd/chorus | sort -u |
    while read -r path release folder; do
      printf '\n\n==== %s %s ====\n\n' "$path" "$release"
      find "$folder" -maxdepth 1 -type f \( -iname '*licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) -exec cat {} + | grep '' ||
        { echo "$path has no licence file" >&2 && exit 1; }
    done
}

rm -rf dist
for platform in ${PLATFORMS:-linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64}; do
  export GOOS=${platform%/*} GOARCH=${platform#*/}
  name=chorus-$version-$GOOS-$GOARCH
  mkdir -p "dist/$name"
  go build "$@" -o "dist/$name/" ./cmd/chorus
  notices >"dist/$name/THIRD_PARTY_NOTICES"
  cp -R README.md CHANGELOG.md LICENSE NOTICE docs examples "dist/$name"
  if [[ $GOOS == windows ]]; then
    (cd dist && zip -qr "$name.zip" "$name")
  else
    tar -C dist -czf "dist/$name.tar.gz" "$name"
  fi
  rm -r "dist/$name"
done
(cd dist && shasum -a 256 chorus-* >SHA256SUMS)
