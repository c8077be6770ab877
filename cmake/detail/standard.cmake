# The language standard of a target, with and without a library that asks for a newer one. `language` and `config` are
# the caller's, and its `request` holds the compile flags that come before CMake's own -std.

# Sets `out` to CMake's option for this standard, or for the default if `standard` is empty. Sets `out_given` to whether
# CMake puts it on the command line; under CMP0128 it leaves out one that only repeats the compiler's default.
function(_csc_standard_option out out_given standard)
  set(prefix CMAKE_${language})
  get_property(policy GLOBAL PROPERTY _csc_CMP0128)
  set(default_kind EXTENSION)
  if(policy STREQUAL "NEW" AND NOT ${prefix}_EXTENSIONS_DEFAULT)
    set(default_kind STANDARD)
  endif()
  set(kind ${default_kind})
  if(${prefix}_EXTENSIONS)
    set(kind EXTENSION)
  elseif(DEFINED ${prefix}_EXTENSIONS)
    set(kind STANDARD)
  endif()
  set(default "${${prefix}_STANDARD_DEFAULT}")
  set(given TRUE)
  if(standard STREQUAL "")
    set(standard "${default}")
    if(NOT policy STREQUAL "NEW" OR kind STREQUAL default_kind)
      set(given FALSE)
    endif()
  elseif(
    policy STREQUAL "NEW"
    AND standard EQUAL default
    AND kind STREQUAL default_kind
    AND NOT ${prefix}_STANDARD_REQUIRED
  )
    set(given FALSE)
  endif()
  set(${out} "${${prefix}${standard}_${kind}_COMPILE_OPTION}" PARENT_SCOPE)
  set(${out_given} ${given} PARENT_SCOPE)
endfunction()

# Tells the engine which flag a target gets from linking one that asks for each standard after `present`.
function(_csc_add_raised_standards present earlier_flag)
  foreach(
    standard
    11
    14
    17
    20
    23
  )
    if(present EQUAL 98 OR present LESS standard)
      _csc_standard_option(option given ${standard})
      if(NOT given AND earlier_flag)
        set(option "${earlier_flag}")
      endif()
      _csc_add(request --raised-standard "${standard}=${option}")
    endif()
  endforeach()
  _csc_pass_up(request)
endfunction()

# `least` is what the targets that the project found ask for; CMake raises the standard to that for their users.
function(_csc_add_standard least)
  set(standard "${CMAKE_${language}_STANDARD}")
  if(language STREQUAL "CXX" AND standard AND least AND (standard EQUAL 98 OR standard LESS least))
    set(standard ${least})
  endif()
  string(REGEX MATCHALL "-std=[a-z]+[+]*[0-9][0-9a-z]" earlier_flags "${request}")
  list(POP_BACK earlier_flags earlier_flag)
  _csc_standard_option(option given "${standard}")
  # Without an earlier flag to overrule, what counts is whether the project has chosen a standard.
  if((earlier_flag AND given) OR (standard AND NOT earlier_flag))
    _csc_add_list(--cxxflags variable:CMAKE_${language}_STANDARD "" "${option}")
  endif()
  if(language STREQUAL "CXX")
    if(NOT standard)
      set(standard "${CMAKE_CXX_STANDARD_DEFAULT}")
    endif()
    _csc_add_raised_standards("${standard}" "${earlier_flag}")
  endif()
  _csc_pass_up(request)
endfunction()
