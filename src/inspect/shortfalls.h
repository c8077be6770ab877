#pragma once

#include "inspect/facts.h"
#include "inspect/inventory.h"
#include "loader/loader.h"

namespace csc {

// Groups the missing versions and symbols by the library that should have had them.
void find_shortfalls(ProcessFacts& facts, const Loader& loader, Inventory& inventory);

}  // namespace csc
