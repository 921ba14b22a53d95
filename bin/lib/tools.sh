# shellcheck shell=bash
# Provides the tools that the other scripts of bin need. Sourced from the root of the checkout.

venv=$PWD/build/venv
# shellcheck disable=SC2034 # The scripts that source this one use it.
jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}

step() {
  printf '\n== %s (at %d s)\n' "$1" "$SECONDS"
}

has() {
  command -v "$1" >/dev/null
}

has_header() {
  c++ -E -x c++ - <<<"#include <$1>" &>/dev/null
}

# Succeeds if this machine has what the named Debian package provides, from whatever source.
provides() {
  case $1 in
    default-jdk-headless) [[ $("${JAVA_HOME:+$JAVA_HOME/bin/}javac" -version 2>&1) =~ javac\ (1[7-9]|[2-9][0-9]) ]] ;;
    maven) has mvn ;;
    clang-tools) has clang-query ;;
    python3-venv) python3 -c 'import ensurepip, venv' 2>/dev/null ;;
    python3-dev) [[ -f $(python3 -c 'import sysconfig; print(sysconfig.get_path("include"))')/Python.h ]] ;;
    ninja-build) has ninja ;;
    pkgconf) has pkg-config ;;
    libxml2-utils) has xmllint ;;
    libc6-dev) cc -E -x c - <<<'#include <stdio.h>' &>/dev/null ;;
    libclang-rt-dev) clang -fsanitize=address,undefined -x c - -o build/probe <<<'int main(void) {}' 2>/dev/null ;;
    libbenchmark-dev) has_header benchmark/benchmark.h ;;
    libexpat1-dev) has_header expat.h ;;
    libpugixml-dev) has_header pugixml.hpp ;;
    libxerces-c-dev) has_header xercesc/util/XercesVersion.hpp ;;
    libgsoap-dev) has_header stdsoap2.h ;;
    gsoap) has wsdl2h ;;
    libhdf5-dev) pkg-config --exists hdf5 2>/dev/null ;;
    libxmlrpc-core-c3-dev) has_header xmlrpc-c/base.h ;;
    gcc-arm-none-eabi) has arm-none-eabi-gcc ;;
    gcc-mingw-w64-x86-64) has x86_64-w64-mingw32-gcc ;;
    gcc-*-linux-gnu) has "${1#gcc-}-gcc" ;;
    libc6-dev-*-cross | libnewlib-arm-none-eabi | libicu4j-*) dpkg-query --status "$1" &>/dev/null || ! has dpkg-query ;;
    qemu-user) has qemu-aarch64 ;;
    time) type -P time >/dev/null ;;
    libxml2-dev) has xml2-config || pkg-config --exists libxml-2.0 2>/dev/null ;;
    *) has "$1" ;;
  esac
}

# Installs those of the named Debian packages that are missing, or says how to and exits.
need_packages() {
  local package missing=() as_root=(env DEBIAN_FRONTEND=noninteractive)
  mkdir -p build
  for package; do provides "$package" || missing+=("$package"); done
  ((${#missing[@]})) || return 0

  ((EUID == 0)) || as_root=(sudo -n "${as_root[@]}")
  if ! has apt-get || ! "${as_root[@]}" true 2>/dev/null; then
    echo "Some tools are missing. Install these Debian packages, or your system's equivalents:" >&2
    echo "  sudo apt-get install ${missing[*]}" >&2
    exit 2
  fi
  step "Installing ${missing[*]}"
  # One unreachable source fails the update, though the others may hold all that we need.
  "${as_root[@]}" apt-get -qq update || true
  "${as_root[@]}" apt-get -qq -y --no-install-recommends -o DPkg::Lock::Timeout=120 install "${missing[@]}" >/dev/null
}

# Puts the pinned Python tools first on the PATH.
need_python_tools() {
  local pins=generated-tests/requirements.txt
  if ! cmp -s "$pins" "$venv/requirements.txt" || ! "$venv/bin/pytest" --version &>/dev/null; then
    if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
      echo "The tests need Python 3.11 or later as python3." >&2
      exit 2
    fi
    step "Installing the Python tools"
    python3 -m venv --clear "$venv"
    # PySpark comes as source, and compressing its jars into a wheel would take half the time of its install.
    printf '[bdist_wheel]\ncompression = stored\n' >"$venv/setuptools.cfg"
    DIST_EXTRA_CONFIG=$venv/setuptools.cfg "$venv/bin/pip" install --quiet --disable-pip-version-check --requirement "$pins"
    cp "$pins" "$venv/requirements.txt"
  fi
  PATH=$venv/bin:$PATH
}
