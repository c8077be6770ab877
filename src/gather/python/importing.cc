#include "gather/python/importing.h"

#include <cstddef>
#include <vector>

#include "components/python/environment.h"
#include "components/python/importer.h"
#include "components/python/package.h"
#include "gather/processes/launch.h"
#include "model/load_result.h"
#include "platform/glibc/loader.h"
#include "platform/glibc/search.h"

namespace csc {
namespace {

class LoaderImporter : public Importer {
 public:
  LoaderImporter(const PythonEnvironment& python, Loader& loader) : Importer(python), loader_(loader) {}

  size_t open(const Opening& opening, size_t caller) override { return loader_.open(opening, caller); }
  bool try_open(const Opening& opening, size_t caller) override { return loader_.try_open(opening, caller); }
  [[nodiscard]] const LoadResult& loads() const override { return loader_.result(); }

 private:
  Loader& loader_;
};

}  // namespace

Startup start_and_import(const PythonEnvironment& python, const Startup& interpreter,
                         const std::vector<ImportSteps>& imports) {
  return [imports, &python, interpreter](const LoaderSetup& setup) {
    Loader loader = interpreter(setup);
    LoaderImporter importer(python, loader);
    for (const ImportSteps& steps : imports) steps(importer);
    return loader;
  };
}

}  // namespace csc
