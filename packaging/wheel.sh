# shellcheck shell=bash
# Builds the wheel with conda-forge's toolchain, in the folder $work. Sourced by packaging/build.

wheel() {
  local conda=${work:?}/conda tools=$work/tools
  command -v micromamba >/dev/null || { echo "the wheel needs micromamba, from conda-forge" >&2 && return 1; }
  [[ $conda/conda-meta/history -nt packaging/environment.yml ]] ||
    micromamba create --quiet --yes --prefix "$conda" --file packaging/environment.yml
  has_node || install_packages nodejs npm
  install_python_tools "$tools" packaging/requirements.txt

  rm -rf "$work/plain" dist/*.whl
  # For the paths in the program's messages to be the project's, and not this machine's.
  CXX=$conda/bin/x86_64-conda-linux-gnu-g++ CXXFLAGS="-isystem $conda/include -ffile-prefix-map=$PWD/=" \
    LDFLAGS="-L$conda/lib -Wl,-rpath,$conda/lib" PKG_CONFIG=$conda/bin/pkg-config \
    "$tools/bin/pip" wheel --quiet --no-deps --wheel-dir "$work/plain" . \
    --config-settings build-dir="$work/wheel" \
    --config-settings cmake.define.CMAKE_PREFIX_PATH="$conda" \
    --config-settings cmake.define.CERA_CARRY_FROM="$conda/lib"
  "$tools/bin/python" packaging/finish_wheel.py "$work"/plain/*.whl "$conda" dist
}
