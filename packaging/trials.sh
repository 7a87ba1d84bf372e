# shellcheck shell=bash
# Tries the packages in minimal Debian roots under $work, which see no checkout. Sourced by packaging/build.
# The lines in single quotes are for the shell in the root.
# shellcheck disable=SC2016

# Makes the root of the Debian release $1 anew, with the further packages $2.
new_root() {
  root=${work:?}/root
  install_packages debootstrap
  rm -rf --one-file-system "$root"
  [[ -f $work/$1.tar ]] || {
    debootstrap --variant=minbase "$1" "$root" ${DEBIAN_MIRROR:+"$DEBIAN_MIRROR"} >"$work/debootstrap.log"
    tar -C "$root" -cf "$work/$1.tar" .
  }
  mkdir -p "$root" && tar -C "$root" -xf "$work/$1.tar"
  # It reaches the registries as this machine does.
  cp /etc/hosts /etc/resolv.conf "$root/etc/"
  mkdir -p "$root/usr/local/share/ca-certificates" "$root/trial"
  cp -r /usr/local/share/ca-certificates/. "$root/usr/local/share/ca-certificates"
  cp packaging/smoke.sh packaging/smoke_https.py docs/examples/train.log "$root/trial"
  in_root "apt-get update -qq && apt-get install -qq --yes --no-install-recommends ${2:-} >/dev/null"
}

# Runs a line of bash there. /proc and /dev/pts are mounted in a namespace that ends with it.
in_root() {
  unshare --mount --pid --fork --mount-proc="$root/proc" chroot "$root" \
    env -i HOME=/root PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin DEBIAN_FRONTEND=noninteractive \
    PIP_CERT=/etc/ssl/certs/ca-certificates.crt NODE_EXTRA_CA_CERTS=/etc/ssl/certs/ca-certificates.crt \
    bash -euo pipefail -c "mount -t devpts -o newinstance devpts /dev/pts; cd /trial; $1"
}

# Debian 11 has glibc 2.31 and Python 3.9. The user has pip, and no root.
try_wheel() {
  new_root bullseye "python3-venv ca-certificates openssl"
  cp dist/*.whl "$root/trial"
  in_root 'openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out trusted.crt
    openssl req -x509 -key key.pem -subj /CN=localhost -days 2 -out stranger.crt -addext keyUsage=digitalSignature
    cp trusted.crt /usr/local/share/ca-certificates && update-ca-certificates
    useradd --create-home user && chown -R user .
    su user -c "python3 -m venv env && . env/bin/activate && pip install --quiet --no-index *.whl &&
      bash smoke.sh python && python smoke_https.py"'
}

try_deb() {
  new_root bookworm
  cp dist/*.deb "$root/trial"
  in_root 'apt-get install -qq --yes --no-install-recommends ./*.deb >/dev/null
    bash smoke.sh
    apt-get install -qq --yes --no-install-recommends man-db bash-completion >/dev/null
    man --warnings cera 2>warnings | grep -c -- --horizon && test ! -s warnings
    bash -c ". /usr/share/bash-completion/bash_completion; __load_completion cera; complete -p cera"'
}

# The last commit: pip with and without what the build needs, ./run, cmake --install and ./run-tests.
try_source() {
  new_root bookworm "git python3-venv ca-certificates"
  git clone --quiet --no-hardlinks . "$root/checkout"
  in_root 'python3 -m venv env
    if env/bin/pip install git+file:///checkout >refusal 2>&1; then exit 1; fi
    grep "apt-get install g++ .*libxgboost-dev" refusal
    /checkout/run explain train.log 2>build.log || { tail build.log; exit 1; }
    cmake --install /checkout/build --prefix /trial/prefix >/dev/null
    env/bin/pip install --quiet git+file:///checkout
    /checkout/run-tests >tests.log 2>&1 || { tail -n 50 tests.log; exit 1; }
    rm -r /checkout
    PATH=/trial/prefix/bin:$PATH bash smoke.sh
    PATH=/trial/env/bin:$PATH bash smoke.sh python'
}
