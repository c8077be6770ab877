#[=======================================================================[.rst:
cuda_stack_check([REQUIRE <requirement>...] [OPTIONAL_COMPONENTS <requirement>...] [SYMBOLS <name>...]
                 [ALLOW <code>...] [GPUS <gpu>...] [DRIVER <release>] [SHARED] [QUIET] [RESULT_VARIABLE <variable>])

Checks the components with this directory's compiler, flags, build type and C++ standard, and defines
``CudaStack::<name>`` for each that is usable. With none named, it checks all that are installed. An error stops the
configuration; with ``RESULT_VARIABLE`` it is shown as a warning, and the variable is true or false.

cuda_stack_check(TARGET <target> [REQUIRE <requirement>...] [SYMBOLS <name>...] [ALLOW <code>...] [GPUS <gpu>...]
                 [DRIVER <release>] [QUIET])

Checks the target's final flags before any of its sources compiles, and what its binary loads after it links. An error
stops the build.

``GPUS`` and ``DRIVER`` describe the machines that will run the programs.
#]=======================================================================]
function(cuda_stack_check)
  set(
    lists
    REQUIRE
    OPTIONAL_COMPONENTS
    SYMBOLS
    ALLOW
    GPUS
  )
  cmake_parse_arguments(arg "SHARED;QUIET" "RESULT_VARIABLE;TARGET;DRIVER" "${lists}" ${ARGN})
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    list(GET arg_UNPARSED_ARGUMENTS 0 word)
    list(JOIN lists ", " keywords)
    message(
      FATAL_ERROR
      "cuda_stack_check: unknown argument '${word}'; use ${keywords}, DRIVER, TARGET, SHARED, QUIET or RESULT_VARIABLE"
    )
  endif()
  if("RESULT_VARIABLE" IN_LIST arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "cuda_stack_check: RESULT_VARIABLE needs the name of a variable")
  endif()

  if("TARGET" IN_LIST arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "cuda_stack_check: TARGET needs the name of a target")
  elseif(DEFINED arg_TARGET AND (DEFINED arg_RESULT_VARIABLE OR arg_SHARED))
    message(
      FATAL_ERROR
      "cuda_stack_check: TARGET is checked during the build, so it takes no RESULT_VARIABLE or SHARED"
    )
  endif()

  set(request "")
  _csc_add_each(request --require arg_REQUIRE)
  _csc_add_each(request --optional arg_OPTIONAL_COMPONENTS)
  _csc_add_each(request --symbol arg_SYMBOLS)
  set(options "")
  _csc_add_each(options --allow arg_ALLOW)
  _csc_add_each(options --gpu arg_GPUS)
  _csc_add_each(options --driver arg_DRIVER)
  if(DEFINED arg_TARGET)
    if(arg_QUIET)
      string(APPEND options "--quiet\n")
    endif()
    _csc_check_target("${arg_TARGET}" "${request}" "${options}")
    return()
  endif()
  string(APPEND request "${options}")
  if(DEFINED arg_RESULT_VARIABLE)
    _csc_check("${request}" FALSE ${arg_QUIET} ${arg_SHARED})
    set(${arg_RESULT_VARIABLE} ${_csc_ok} PARENT_SCOPE)
  else()
    _csc_check("${request}" TRUE ${arg_QUIET} ${arg_SHARED})
  endif()
  _csc_pass_up(${_csc_results})
endfunction()
