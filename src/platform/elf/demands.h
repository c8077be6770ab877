#pragma once

#include "model/binary.h"
#include "platform/elf/dynamic.h"
#include "platform/elf/image.h"

namespace csc {

// What a loadable file asks of the loader, beyond its libraries. Throws MalformedFile.
LoaderDemands read_loader_demands(const ElfImage& image, const DynamicSegment& dynamic);

}  // namespace csc
