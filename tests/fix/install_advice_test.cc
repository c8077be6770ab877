// Every install command that we can print asks for something that exists. No test here goes to the network.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstddef>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "components/installable.h"
#include "components/other_packages.h"
#include "components/python/package.h"
#include "components/python/registry.h"
#include "components/registry.h"
#include "components/symbol_history.h"
#include "fix/fix.h"
#include "harness/sandbox.h"
#include "harness/this_machine.h"
#include "model/command.h"
#include "model/component.h"
#include "model/package.h"
#include "model/remedy.h"
#include "platform/memory_backend.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

using testing::IsEmpty;

std::vector<const Package*> all_packages() {
  std::vector<const Package*> packages = {&nvcc_component().package, &driver_package(), &gxx_package(),
                                          &libstdcxx_package()};
  for (const Component& component : catalog()) packages.push_back(&component.package);
  for (const Package& package : other_nvidia_packages()) packages.push_back(&package);
  return packages;
}

// Each package, in each major of its own and for each CUDA, also those that never were.
std::vector<Wanted> all_that_can_be_wanted() {
  std::vector<Range> majors = {{}, parse_range("==99")};
  for (int major = 0; major <= 17; ++major) majors.push_back({{"==", {{major}}}});
  std::vector<Range> cudas = {{}};
  for (const char* range : {"==8", "==9", "==10", "==11", "==12", "==13", "==14", "==11.4", "==12.7", ">=11.8", "<12"})
    cudas.push_back(parse_range(range));
  for (const Version& release : sampled_cuda_releases()) cudas.push_back({{"==", release}});

  std::vector<Wanted> all;
  for (const Package* package : all_packages()) {
    const bool has_cuda = package->nvidia && !package->is_for_the_host;
    for (const Range& cuda : has_cuda ? cudas : std::vector<Range>(1)) {
      for (const Range& range : majors) all.push_back({package, range, cuda});
      all.push_back({package, {}, cuda});
      all.back().only_to_run = true;
    }
  }
  return all;
}

// One argument of an install command, read as its package manager would.
struct Asked {
  std::string name;
  Version version;
  Version cuda;
};

Asked read_argument(const std::string& argument, const Strings& whole_command) {
  Asked asked{before(argument, "="), leading_version(replace_all(after(argument, "="), "=", "")), {}};
  asked.cuda = leading_version(after(argument, "+cuda"));
  const std::string& pin = whole_command.back();
  if (&pin != &argument && starts_with_any(pin, {"cuda-version=", "cudatoolkit="}))
    asked.cuda = leading_version(after(pin, "="));
  const Strings parts = split(asked.name, "-");
  const size_t count = parts.size();
  if (count > 2 && to_number(parts[count - 2]) && to_number(parts[count - 1])) {
    asked.cuda = leading_version(parts[count - 2] + "." + parts[count - 1]);
    asked.name = join({parts.begin(), parts.end() - 2}, "-") + "-@";
  }
  return asked;
}

class PublishedPackages : public testing::Test {
 protected:
  PublishedPackages() {
    for (const std::string& line : this_machine().read_lines(CSC_CHECKOUT "/tests/fix/published_packages.txt")) {
      if (!line.empty() && line[0] != '#') rows_.push_back(split(line, " "));
    }
  }

  [[nodiscard]] bool exists(const std::string& manager, const Asked& asked) const {
    const auto fits = [](const Version& version, const std::string& range) {
      return range == "-" || !version.known() || satisfies(version, parse_range(range)).value_or(true);
    };
    return any(rows_, [&](const Strings& row) {
      return row[0] == manager && row[1] == asked.name && fits(asked.cuda, row[2]) && fits(asked.version, row[3]);
    });
  }

  [[nodiscard]] std::set<std::string> commands_for_nothing(Manager manager, const std::string& name) const {
    std::set<Strings> commands;
    for (const Wanted& wanted : all_that_can_be_wanted()) {
      if (manager != Manager::kApt || wanted.package->nvidia) commands.insert(install_arguments(manager, wanted));
    }
    EXPECT_GT(commands.size(), 50U);
    std::set<std::string> faulty;
    for (const Strings& command : commands) {
      const auto is_there = [&](const std::string& argument) { return exists(name, read_argument(argument, command)); };
      if (!every(command, is_there)) faulty.insert(join(command, " "));
    }
    return faulty;
  }

 private:
  std::vector<Strings> rows_;
};

TEST_F(PublishedPackages, CondaForgeHasAllThatWeAskOfIt) {
  EXPECT_THAT(commands_for_nothing(Manager::kConda, "conda"), IsEmpty());
  EXPECT_FALSE(exists("conda", {"cudatoolkit-dev", {{11, 8}}, {}}));
  EXPECT_FALSE(exists("conda", {"cudnn", {{8}}, {{13}}}));
}

TEST_F(PublishedPackages, SoDoesPyPI) { EXPECT_THAT(commands_for_nothing(Manager::kPip, "pip"), IsEmpty()); }

TEST_F(PublishedPackages, PyPIHasTheReleasesOfPythonPackagesThatWeName) {
  size_t commands = 0;
  for (const PythonPackage& package : python_packages()) {
    for (const PythonRelease& release : package.releases) {
      if (contains(release.command, "--index-url")) continue;
      const std::string requirement = replace_all(after(release.command, "pip install "), "'", "");
      ++commands;
      const std::string name = split(requirement, "[<>= ")[0];
      EXPECT_TRUE(exists("pip", {name, leading_version(after(replace_all(requirement, "==", "="), "=")), {}}))
          << requirement;
    }
  }
  EXPECT_GT(commands, 10U);
}

TEST_F(PublishedPackages, NvidiasRepositoryHasAllThatWeAskOfIt) {
  EXPECT_THAT(commands_for_nothing(Manager::kApt, "apt"), IsEmpty());
}

using DebianPackages = Sandbox;

TEST_F(DebianPackages, AptKnowsEachName) {
  NEEDS("apt-get");
  if (!contains(sh("apt-get indextargets").output, "Identifier: Packages"))
    GTEST_SKIP() << "skipped: apt has no lists; run apt-get update";
  Strings names;
  for (const Package* package : all_packages()) {
    if (!package->nvidia) append(names, install_arguments(Manager::kApt, {package}));
  }
  const Strings known = lines(sh("apt-cache pkgnames").output);
  EXPECT_THAT(names, testing::Contains("libprotobuf-dev"));
  for (const std::string& name : names) EXPECT_TRUE(has(known, name)) << name;
}

class InstallAdvice : public testing::Test {
 protected:
  InstallAdvice() {
    machine_->add_dir("/env/conda-meta");
    machine_->add_file(kInConda);
    machine_->add_file(kInWheel);
    machine_->add_file(kByHand);
  }

  void add_apt() {
    machine_->add_file("/usr/bin/apt");
    machine_->add_program("/usr/bin/apt-cache", [](const Command&) {
      return Outcome{Outcome::End::kExited, 0, "g++-12\n"};
    });
  }

  // The command or, without one, the reason.
  [[nodiscard]] std::string advice(const Wanted& wanted) const {
    const System system(machine_, {{"PATH", "/usr/bin"}});
    const std::string command = install_advice(system, {wanted});
    return command.empty() ? why_not_installable(system, {wanted}) : before(command, "  #");
  }

  static Wanted want(const std::string& name, const std::string& range, const std::string& cuda, const char* near) {
    return {&component_named(name).package, range.empty() ? Range{} : parse_range(range),
            cuda.empty() ? Range{} : parse_range(cuda), near};
  }

  static constexpr const char* kInConda = "/env/include/cuda.h";
  static constexpr const char* kInWheel = "/venv/site-packages/nvidia/cuda.h";
  static constexpr const char* kByHand = "/opt/include/cuda.h";

 private:
  std::shared_ptr<MemoryBackend> machine_ = std::make_shared<MemoryBackend>();
};

TEST_F(InstallAdvice, SaysSoWhereNothingWasPublished) {
  add_apt();
  EXPECT_EQ(advice(want("cudnn", "==8", "==13.0", kInConda)),
            "we know of no cudnn 8 package for CUDA 13.0 from conda-forge");
  EXPECT_EQ(advice(want("nccl", ">=99", "==12.4", kInWheel)),
            "we know of no nccl >=99 package for CUDA 12.4 from PyPI");
  EXPECT_THAT(advice(want("cublas", ">=13", "==12.6", kByHand)), testing::StartsWith("we know of no cublas"));
}

TEST_F(InstallAdvice, AnOldToolkitOnCondaForgeHasItsHeadersApart) {
  Wanted toolkit = want("cuda", "", "==11.8", kInConda);
  EXPECT_EQ(advice(toolkit), "we know of no cuda package for CUDA 11.8 from conda-forge");
  toolkit.only_to_run = true;
  EXPECT_EQ(advice(toolkit), "conda install -c conda-forge cudatoolkit=11.8");
  EXPECT_EQ(advice(want("cublas", "", "==11", kInConda)), "conda install -c conda-forge cudatoolkit-dev=11.7");
}

TEST_F(InstallAdvice, KeepsToTheToolkitsReleaseAndInstaller) {
  add_apt();
  Wanted cudnn = want("cudnn", "", "==12.4", kByHand);
  EXPECT_EQ(advice(cudnn), "apt install libcudnn9-dev-cuda-12");
  cudnn.toolkit = kInConda;
  EXPECT_EQ(advice(cudnn), "conda install -c conda-forge cudnn cuda-version=12.4");
  EXPECT_EQ(advice(want("cublas", "", "==12.4", kInWheel)), "pip install 'nvidia-cublas-cu12==12.4.*'");
  EXPECT_EQ(advice(want("cufft", "", "==13.0", kInWheel)), "pip install 'nvidia-cufft==12.*'");
  EXPECT_EQ(advice(want("cufft", "", "==12.4", kByHand)), "apt install libcufft-dev-12-4");
  EXPECT_EQ(advice(want("nccl", "==2.21.5", "==12.4", kByHand)),
            "apt install 'libnccl-dev=2.21.5*+cuda12.?' 'libnccl2=2.21.5*+cuda12.?'");
  EXPECT_EQ(advice(want("tensorrt", "", "", kInConda)), "");
}

TEST_F(InstallAdvice, NamesAptOnlyWhereItIsAndHasThePackage) {
  Wanted for_arm = want("glog", "", "", kByHand);
  for_arm.machine = "aarch64";
  EXPECT_EQ(advice(want("glog", "", "", kByHand)), "conda install -c conda-forge glog");
  EXPECT_EQ(advice(want("tensorrt", "", "", kByHand)), "");
  EXPECT_EQ(advice({&driver_package()}), "");
  EXPECT_EQ(advice(for_arm), "");

  add_apt();
  EXPECT_EQ(advice(want("glog", "", "", kByHand)), "apt install libgoogle-glog-dev");
  EXPECT_EQ(advice(for_arm), "apt install libgoogle-glog-dev:arm64");
  EXPECT_EQ(advice({&gxx_package(), parse_range("==12")}), "apt install g++-12");
  EXPECT_EQ(advice({&gxx_package(), parse_range("==8")}), "conda install -c conda-forge 'gxx==8.*'");
}

}  // namespace
}  // namespace csc
