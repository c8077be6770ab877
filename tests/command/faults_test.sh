# shellcheck shell=bash

# What a compiler may do in place of its work. Each gets the compiler's arguments; one that hangs leaves the id of the
# sleeping process in `child`.

hangs() {
  sleep 300 &
  echo $! >child
  wait
}

hangs_once() { [[ -e child ]] || hangs; }

floods() { yes warning | head -c 50000000 >&2; }

stops_halfway_once() {
  [[ ! -e child ]] || return 0
  echo half >"${@: -1}"
  echo $$ >child
  exec sleep 300
}

gxx_in_german() {
  [[ $LC_ALL != C ]] || exec g++ "$@"
  g++ "$@" 2>&1 |
    sed -e 's/error/Fehler/' -e 's/search starts here/Suche beginnt hier/' -e 's/undefined/nicht definierter/' >&2
}

# Runs a check in the background as $pid, and waits until its compiler has written `child`.
start_a_check_that_hangs() {
  set -m # or the check would ignore SIGINT
  cuda-stack-check check cuda &
  pid=$!
  until [[ -s child ]]; do
    kill -0 "$pid" || exit 9
    sleep 0.1
  done
}

# Fails if the process in `child` still runs after ten seconds.
the_child_ends() {
  for _ in {1..100}; do
    grep -qs '^State.*[RS] ' "/proc/$(cat child)/status" || return 0
    sleep 0.1
  done
  return 1
}

# configures_at_once COUNT: prints all their output.
configures_at_once() {
  local i code='find_package(CudaStackCheck REQUIRED COMPONENTS cuda cublas)'
  for ((i = 1; i <= $1; i++)); do
    mkdir "$i"
    (cd "$i" && LANGUAGES=NONE configure "$code" >log) &
  done
  wait
  cat ./*/log
}

# load_during_rewrites COUNT: prints the status of each `load` of a cuBLAS that is written and truncated all the while.
load_during_rewrites() {
  local i writer file=kit/lib/libcublas.so.97.1.2
  cp "$file" whole
  while :; do
    cat whole >"$file"
    truncate -s 3000 "$file"
  done &
  writer=$!
  for ((i = 0; i < $1; i++)); do
    load kit/lib/libcublas.so.97 &>/dev/null
    echo $?
  done
  kill "$writer"
}

# They are in $CUDA_HOME, and in a log.
show_escapes_to_each_command() {
  check 'cuda<9' --verbose
  load "$CUDA_HOME/lib" --tree
  cuda-stack-check list cuda
  check "$CUDA_HOME"
  printf 'x\a\xc2\x9b\e(0: file too short\n' | cuda-stack-check explain -
}
