// What must follow from the registry, for every component.

#include "components/registry.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "cli/help.h"
#include "components/generated_lists.h"
#include "components/library_names.h"
#include "components/ownership.h"
#include "harness/this_machine.h"
#include "model/component.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

std::string text_in_checkout(const std::string& path) {
  return this_machine().read_bytes(path_join(CSC_CHECKOUT, path)).value_or("");
}

TEST(Registry, TheListsOfCMakeAndBazelAreUpToDate) {
  for (const GeneratedList& list : generated_lists()) {
    EXPECT_EQ(text_in_checkout(list.path), list.text)
        << list.path << " is out of date; run scripts/update-generated-files";
  }
}

TEST(Registry, TheHelpAndTheManualNameEachComponent) {
  const Strings in_help = split(before(after(help_text(), "Components:"), "\n\n"), " \n");
  Strings names;
  for (const Component* component : requirable_components()) {
    names.push_back(component->name);
    EXPECT_THAT(text_in_checkout("docs/command.md"), testing::HasSubstr("`" + component->name + "`"));
  }
  EXPECT_EQ(in_help, names);
}

TEST(Registry, NoComponentTakesWhatIsAnothers) {
  for (const Component& component : catalog()) {
    SCOPED_TRACE(component.name);
    for (const ApiPart& part : component.api) EXPECT_EQ(&component_of_symbol(part.prefix + "Create"), &component);
    if (component.libraries.empty() || component.comes_with_driver) continue;
    const std::string library = "lib" + component.libraries[0] + ".so.1";
    const Component* outside_builds = component.only_in_builds ? nullptr : &component;
    EXPECT_EQ(package_of_library(library), &component.package);
    EXPECT_EQ(component_of_library(library), outside_builds);
    EXPECT_EQ(component_of_header(component.header), component.is_dependency() ? nullptr : outside_builds);
  }
}

TEST(Registry, TheDriversLibrariesAreNoPartOfTheToolkit) {
  for (const char* library : {"libcuda.so.1", "libnvidia-ml.so.1"}) {
    EXPECT_EQ(package_of_library(library), nullptr);
    EXPECT_TRUE(is_driver_library(library));
  }
  EXPECT_EQ(owner_of_symbol("cuInit"), &cuda_component());
  EXPECT_EQ(owner_of_symbol("cuFileRead"), nullptr);
  EXPECT_EQ(owner_of_symbol("curl_easy_init"), nullptr);
}

}  // namespace
}  // namespace csc
