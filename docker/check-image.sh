#!/bin/sh
# Builds the image with buildah, runs it, and gets a move from it. It needs root but no Docker
# engine and no registry: unless BASE names an image, the base is made from this machine's apt sources.
set -eu
cd "$(dirname "$0")/.."
work=$(mktemp -d)
chmod 755 "$work"
runner=""
trap '[ -z "$runner" ] || kill "$runner" 2>/dev/null; rm -rf "$work"' EXIT
export BUILDAH_ISOLATION=chroot
builder="buildah --root $work/storage --runroot $work/run --storage-driver vfs"

if [ -z "${BASE:-}" ]; then
    BASE=gomokud-base
    # shellcheck disable=SC1091
    mmdebstrap --quiet --variant=minbase "$(. /etc/os-release && echo "$VERSION_CODENAME")" "$work/base.tar"
    base=$($builder from scratch)
    $builder add --quiet "$base" "$work/base.tar" /
    $builder config --env PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin "$base"
    $builder commit --quiet --rm "$base" "$BASE"
fi
$builder build --quiet --format docker --build-arg BASE="$BASE" -f docker/Dockerfile -t gomokud .

container=$($builder from --pull-never gomokud)
user=$($builder run "$container" -- id -u)
[ "$user" != 0 ] || { echo "the image runs as root" >&2; exit 1; }
$builder run --env GOMOKUD_HOST=127.0.0.1 "$container" -- sh -c 'echo "pid $$" >&2; exec gomokud serve --port 0' 2>"$work/log" &
runner=$!
until port=$(sed -n 's/.*listening on .*://p' "$work/log") && [ -n "$port" ]; do
    kill -0 "$runner"
    sleep 0.1
done
$builder run --env GOMOKUD_HOST=127.0.0.1 "$container" -- gomokud health --port "$port"
move=$(curl -fsS "127.0.0.1:$port/v1/move" -d '{"moves":"h8i9j8","time_ms":100}' | jq -er .move.name)
kill "$(sed -n 's/^pid //p' "$work/log")"
wait "$runner"
runner=""
echo "The image ran as user $user, passed its health check, played $move and stopped cleanly."
