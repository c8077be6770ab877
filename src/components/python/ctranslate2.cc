// CTranslate2 opens cuBLAS by name, and some releases bring libcudnn along without its sub-libraries.

#include <string>

#include "components/cuda_build.h"
#include "components/python/environment.h"
#include "components/python/importer.h"
#include "components/python/package.h"
#include "model/inspector.h"
#include "model/library_name.h"
#include "model/load_result.h"
#include "util/lists.h"
#include "util/version.h"

namespace csc {
namespace {

Uses find_ctranslate2(const PythonEnvironment& python) {
  const Inspector& files = python.files;
  const std::string dir = python.package_dir("ctranslate2");
  if (dir.empty()) return {};
  const ImportSteps steps = [=, &files](Importer& importer) {
    importer.open_file(dir, "_ext");
    const LoadResult& loads = importer.loads();
    const LoadedObject* core =
        first(loads.objects, [](const LoadedObject& object) { return plain_name(object.path) == "ctranslate2"; });
    if (core != nullptr) importer.open_names(loads.index_of(*core), named_cublas(files, core->file));
  };
  return {{package_target("ctranslate2", dir, python.distribution_of(dir, {"ctranslate2"})), steps}};
}

}  // namespace

PythonPackage ctranslate2_entry() {
  PythonPackage package;
  package.name = "ctranslate2";
  package.find = find_ctranslate2;
  package.releases = {
      {12, 9, "pip install 'ctranslate2>=4.6'", parse_range(">=4.6"), parse_range(">=3.9")},
      {12, 8, "pip install ctranslate2==4.4.0", parse_range("==4.4.0"), parse_range(">=3.8,<=3.12"), true},
      {11, 8, "pip install ctranslate2==3.24.0", parse_range("==3.24.0"), parse_range(">=3.8,<=3.12"), true}};
  return package;
}

}  // namespace csc
