#pragma once

#include <string>
#include <vector>

#include "components/python/package.h"
#include "model/component.h"

namespace csc {

// The Python packages whose loading we predict.
const std::vector<PythonPackage>& python_packages();
// Null if there is none of this name.
const PythonPackage* find_python_package(const std::string& name);
// The one that a distribution is a variant of, or null.
const PythonPackage* package_of_distribution(const std::string& distribution);

// Whether the distribution is one of those packages, or a part of one.
bool is_judged_by_name(const std::string& distribution);

// A release of a package that was built for these majors, or null if we know of none. `cudnn` is 0 where
// there is no cuDNN to fit.
const PythonRelease* fitting_release(const PythonPackage& package, int cuda, int cudnn);
// The add-on that a package's file only serves, or null.
const Component* addon_served_by(const std::string& path);

}  // namespace csc
