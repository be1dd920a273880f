#!/bin/bash
# A stand-in for xcrun, xcode-select, plutil, defaults or axe, by the name that it is run under. stand-in-mac.ts answers for it.
export LANG=C
exec 3<>"/dev/tcp/127.0.0.1/$(<"${0%/*}/port")"
IFS= read -r -d '' input
printf '%s\0' "$(($# + 3))" "${0##*/}" "$LC_ALL" "$input" "$@" >&3
read -r status <&3
IFS= read -r -d '' output <&3
printf '%s' "$output" >&$((status == 0 ? 1 : 2))
exit "$status"
