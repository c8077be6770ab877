#pragma once

// Which component a header or a symbol belongs to. Of several whose prefixes fit, the longest decides: cusparseLtInit
// is not cuSPARSE's, and google::protobuf is not glog's. The functions that may give null do so for a component that is
// known `only_in_builds`.

#include <string>
#include <string_view>

#include "model/component.h"
#include "util/text.h"

namespace csc {

// The component that an #include of this name uses, or null.
const Component* component_of_header(const std::string& name);
// The same for any component.
const Component* owner_of_header(const std::string& name);
// The component that has a namespace of this name, or null.
const Component* component_of_namespace(std::string_view name);
// The one of NVIDIA's C libraries whose functions, types or constants are named like this, or null.
const Component* component_of_c_name(std::string_view name);
// The component that would declare a name that a compiler misses, or null. It is more generous than the above.
const Component* component_of_undeclared(const std::string& name);
// Whether it is __shfl, __ballot or the like, which architecture 70 and later lack.
bool is_warp_function_without_sync(std::string_view name);
// Whether a generator such as protoc writes headers of this name.
bool is_generated_header(const std::string& name);

// The one of NVIDIA's C libraries whose functions are named like this, or null. It is stricter than a prefix, since it
// sees every word of a project's code.
const Component* component_of_function(std::string_view name);
// Whether pasting more onto this word could give such a name.
bool could_start_function(std::string_view word);

// The component whose interface has this C name, or null.
const Component* owner_of_symbol(const std::string& symbol);
// The same for any component, but throws UserError, also for what is not an identifier.
const Component& component_of_symbol(const std::string& symbol);
// The part of the component's interface that has the symbol; null if it is not this component's.
const ApiPart* api_part(const Component& component, const std::string& symbol);
// Whether a symbol, mangled or not, is one of the component's.
bool owns_symbol(const Component& component, const std::string& symbol);
// Those of the symbols that are in the component's interface.
Strings symbols_of(const Component& component, Strings symbols);

// The component whose types, functions or headers a compiler's error in this file is about, or null.
const Component* component_of_error(const std::string& message, const std::string& file);

}  // namespace csc
