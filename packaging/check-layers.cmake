# Fails the build if a file includes a header that its layer may not know, or if two headers define
# one name. docs/architecture.md has the layers.
# Usage: cmake -DROOT=CHECKOUT -P check-layers.cmake
cmake_minimum_required(VERSION 3.22)

# A layer may include itself and the lines above it. Those on one line do not know each other.
set(order
  "errors"
  "system"
  "text"
  "solvers"
  "certificate"
  "formats"
  "census"
  "measure"
  "space"
  "plugin"
  "job"
  "sweep|survey|judge|prove|search"
  "table|gen"
  "grade"
  "bench"
  "cli|python")

# The layer of a path below solvers/ or tools/, as an #include writes it.
function(layer_of path result)
  string(REGEX REPLACE "^(include|base|boards|engine|commands)/" "" path "${path}")
  string(REGEX REPLACE "^firenet/([a-z_]+)\\..*" "\\1/" folder "${path}")
  string(REGEX REPLACE "/.*" "" folder "${folder}")
  if(folder STREQUAL error)
    set(folder errors)
  elseif(folder MATCHES "^\\.")
    set(folder "")
  elseif(NOT order MATCHES "[;|]${folder}([;|]|$)")
    set(folder solvers)
  endif()
  set(${result} "${folder}" PARENT_SCOPE)
endfunction()

function(may_include layer other result)
  set(${result} FALSE PARENT_SCOPE)
  # The solvers use no threads, files or text but their own.
  if(layer MATCHES "^(solvers|certificate)$" AND other MATCHES "^(system|text)$")
    return()
  endif()
  foreach(line IN LISTS order)
    if(layer MATCHES "^(${line})$")
      if(other STREQUAL layer)
        set(${result} TRUE PARENT_SCOPE)
      endif()
      return()
    elseif(other MATCHES "^(${line})$")
      set(${result} TRUE PARENT_SCOPE)
    endif()
  endforeach()
  set(${result} FALSE PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE files RELATIVE ${ROOT} ${ROOT}/solvers/*pp ${ROOT}/tools/*pp ${ROOT}/bench/*pp)
foreach(file IN LISTS files)
  string(REGEX REPLACE "^(solvers|tools)/" "" path ${file})
  string(REGEX MATCH "^[a-z_]+" own_folder ${path})
  layer_of(${path} layer)
  # The linker would take the code of one type for that of another with its name.
  if(file MATCHES "[.]hpp$")
    string(REGEX MATCH "^(cli|python|commands/bench)/" namespace ${path})
    file(STRINGS ${ROOT}/${file} types REGEX "^(struct|class|enum class) [A-Za-z0-9]+ [^;]*{$")
    foreach(line IN LISTS types)
      string(REGEX REPLACE "^(struct|class|enum class) ([A-Za-z0-9]+) .*" "${namespace}\\2" type "${line}")
      if(DEFINED home_of_${type})
        message(SEND_ERROR "${file} and ${home_of_${type}} both define ${type}")
      endif()
      set(home_of_${type} ${file})
    endforeach()
  endif()
  file(STRINGS ${ROOT}/${file} lines REGEX "^#include (\"|<firenet/)")
  foreach(line IN LISTS lines)
    string(REGEX REPLACE "^#include .([^\">]+).*" "\\1" header "${line}")
    layer_of(${header} other)
    may_include(${layer} "${other}" allowed)
    if(NOT allowed)
      message(SEND_ERROR "${file} includes ${header}, which the layer ${layer} may not know")
    elseif(header MATCHES "^boards/space/sources" AND NOT layer STREQUAL space)
      message(SEND_ERROR "${file} includes ${header}; boards/space/operations.hpp is for other layers")
    elseif((layer STREQUAL solvers OR path STREQUAL certificate/checker.cpp)
           AND NOT header MATCHES "^(firenet|core|${own_folder})/")
      message(SEND_ERROR "${file} includes ${header}, and so shares code with another solver")
    endif()
  endforeach()
endforeach()
