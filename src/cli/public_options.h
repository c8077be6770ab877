#pragma once

// The commands and options that users may give. The parser, --help, the man page, the reference and the shells'
// completions are all made from these tables; after a change, run scripts/update-generated-files.

#include <string>
#include <vector>

#include "util/text.h"

namespace csc {

struct PublicCommand {
  std::string name;
  std::string operands;
  std::string meaning;
};

// What a shell offers for an option's value, if the option has no choices.
enum class Completion { kNothing, kFile, kDirectory };

struct PublicOption {
  std::string name;
  std::string value;  // as the help shows it; empty if the option takes none
  std::string meaning;
  Completion completion = Completion::kNothing;
  Strings choices = {};
  bool repeats = false;
};

struct OptionGroup {
  std::string title;
  Strings commands;  // those that take its options; all if empty
  std::vector<PublicOption> options;
};

std::vector<PublicCommand> public_commands();

std::vector<OptionGroup> option_groups();

// Such as "--symbol NAME".
std::string option_usage(const PublicOption& option);

// Its meaning in whole sentences.
std::string option_description(const PublicOption& option);

Strings public_component_names();

constexpr const char* kProgramSummary =
    "Checks that a CUDA, cuDNN, protobuf, gflags or glog installation will build and start, without a GPU.";
constexpr const char* kRequirementSummary =
    "A requirement is a component with an optional version range: cuda, 'cuda==12', 'cudnn>=7.6,<9'.";
constexpr const char* kExitStatusSummary =
    "The exit status is 0 without an error, 1 with an error or a difference, 2 for a bad request, and 3 for a fault of "
    "this program.";

Strings example_commands();

}  // namespace csc
