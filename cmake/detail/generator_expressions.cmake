# CMake evaluates generator expressions only after configuration, too late for us. This evaluates those that projects
# use to choose flags. Any other counts as empty, and as a condition it is unknown, which drops what it guards.

function(
  _csc_evaluate_one
  out
  name
  argument
  language
  config
)
  string(REPLACE "," ";" items "${argument}")
  set(value "")
  if(name MATCHES "^(1|BUILD_INTERFACE|HOST_LINK|LINK_ONLY)$")
    set(value "${argument}")
  elseif(name STREQUAL "BOOL")
    set(value 0)
    if(argument)
      set(value 1)
    endif()
  elseif(name STREQUAL "NOT" AND argument MATCHES "^[01]$")
    math(EXPR value "1 - ${argument}")
  elseif(name MATCHES "^(AND|OR)$" AND argument MATCHES "^[01](,[01])*$")
    set(value 0)
    if((name STREQUAL "OR" AND argument MATCHES "1") OR NOT argument MATCHES "0")
      set(value 1)
    endif()
  elseif(name STREQUAL "IF" AND argument MATCHES "^(1,([^,]*),.*|0,[^,]*,(.*))$")
    set(value "${CMAKE_MATCH_2}${CMAKE_MATCH_3}")
  elseif(name MATCHES "^(CONFIG|COMPILE_LANGUAGE|LINK_LANGUAGE|PLATFORM_ID|${language}_COMPILER_ID)$")
    set(actual_CONFIG "${config}")
    set(actual_COMPILE_LANGUAGE ${language})
    set(actual_LINK_LANGUAGE ${language})
    set(actual_PLATFORM_ID "${CMAKE_SYSTEM_NAME}")
    set(actual_${language}_COMPILER_ID "${CMAKE_${language}_COMPILER_ID}")
    string(TOUPPER "${actual_${name}}" actual)
    string(TOUPPER "${items}" items)
    set(value 0)
    if(actual IN_LIST items)
      set(value 1)
    endif()
  elseif(name STREQUAL "COMPILE_LANG_AND_ID")
    set(value 0)
    if(language IN_LIST items AND CMAKE_${language}_COMPILER_ID IN_LIST items)
      set(value 1)
    endif()
  endif()
  set(${out} "${value}" PARENT_SCOPE)
endfunction()

function(_csc_evaluate out text language config)
  while(text MATCHES "\\$<([^<>:]*):?([^<>]*)>")
    set(innermost "${CMAKE_MATCH_0}")
    _csc_evaluate_one(value "${CMAKE_MATCH_1}" "${CMAKE_MATCH_2}" ${language} "${config}")
    string(REPLACE "${innermost}" "${value}" text "${text}")
  endwhile()
  set(${out} "${text}" PARENT_SCOPE)
endfunction()
