#include "packages/generated_manual.h"

#include <string>
#include <vector>

#include "cli/public_options.h"
#include "components/generated_lists.h"
#include "output/wrapping.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

constexpr const char* kWrittenBy = "Written by scripts/update-generated-files from src/cli/public_options.cc.";

std::string roff(const std::string& text) {
  return "\\&" + replace_all(replace_all(text, "-", "\\-"), "'", "\\(aq") + "\n";
}

std::string man_page() {
  std::string text = concat({".\\\" ", kWrittenBy, "\n.TH CUDA-STACK-CHECK 1\n.nh\n.ad l\n.SH NAME\n"});
  text += "cuda\\-stack\\-check \\- check that a CUDA stack will build and start\n.SH SYNOPSIS\n.nf\n";
  for (const PublicCommand& command : public_commands())
    text += roff(concat({"\\fBcuda-stack-check ", command.name, "\\fR ", command.operands, " [OPTION...]"}));
  text += ".fi\n.SH DESCRIPTION\n" + roff(kProgramSummary);
  for (const PublicCommand& command : public_commands())
    text += ".TP\n.B " + roff(command.name) + roff(command.meaning + ".");
  text += ".PP\n" + roff(kRequirementSummary) + roff("The components are " + in_words(public_component_names()) + ".");
  text += ".SH OPTIONS\n";
  for (const OptionGroup& group : option_groups()) {
    text += ".SS " + group.title + "\n";
    for (const PublicOption& option : group.options)
      text += ".TP\n.B " + roff(option_usage(option)) + roff(option_description(option));
  }
  text += ".SH EXIT STATUS\n" + roff(kExitStatusSummary) + ".SH EXAMPLES\n.nf\n";
  for (const std::string& example : example_commands()) text += roff(example);
  return text + ".fi\n.SH SEE ALSO\n" +
         roff("The manual is installed beside this page, for example in /usr/local/share/doc/cuda-stack-check.");
}

std::string reference_page() {
  std::string text = concat({"# Options\n\n<!-- ", kWrittenBy, " -->\n\n"});
  text +=
      "`cuda-stack-check --help` and `man cuda-stack-check` show the same options.\n\n| command | what it does "
      "|\n|---|---|\n";
  for (const PublicCommand& command : public_commands())
    text +=
        concat({"| `", command.name, " ", replace_all(command.operands, "|", "\\|"), "` | ", command.meaning, ". |\n"});
  text += "\n" + wrapped(kExitStatusSummary, 0, 120);
  for (const OptionGroup& group : option_groups()) {
    text += "\n## " + group.title + "\n\n| option | what it does |\n|---|---|\n";
    for (const PublicOption& option : group.options)
      text += concat({"| `", option_usage(option), "` | ", option_description(option), " |\n"});
  }
  return text;
}

std::vector<PublicOption> options_for(const std::string& command) {
  std::vector<PublicOption> options;
  for (const OptionGroup& group : option_groups()) {
    if (group.commands.empty() || has(group.commands, command)) append(options, group.options);
  }
  return options;
}

bool takes_components(const PublicCommand& command) {
  return contains_any(command.operands, {"REQUIREMENT", "COMPONENT"});
}

Strings command_words() {
  Strings names;
  for (const PublicCommand& command : public_commands()) names.push_back(command.name);
  return names;
}

std::string first_sentence(const std::string& meaning) { return before(meaning, ". "); }

std::string bash_value(const PublicOption& option) {
  if (!option.choices.empty()) return "words='" + join(option.choices, " ") + "'";
  if (option.completion == Completion::kDirectory) return "words='' paths=-d";
  return option.completion == Completion::kFile ? "words='' paths=-f" : "words=''";
}

constexpr const char* kBashPattern = R"sh(_cuda_stack_check() {
  local current=$2 previous=$3 command='' word options words paths=''
  # Bash splits --option=value at the sign.
  if [[ $previous == = ]]; then previous=${COMP_WORDS[COMP_CWORD - 2]}; fi
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    if [[ -z $command && ' @COMMANDS@ ' == *" $word "* ]]; then command=$word; fi
  done
  case $command in
@COMMAND_CASES@  esac
  case $previous in
@VALUE_CASES@    *) if [[ $current == -* ]]; then words=$options paths=''; fi ;;
  esac
  if [[ -n $paths ]]; then
    compopt -o filenames 2>/dev/null
    mapfile -t COMPREPLY < <(compgen "$paths" -- "$current")
  else
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
  fi
}
complete -F _cuda_stack_check cuda-stack-check
)sh";

std::string bash_command_case(const std::string& pattern, const std::string& command, const std::string& operands) {
  Strings names;
  for (const PublicOption& option : options_for(command)) names.push_back("--" + option.name);
  return concat({"    ", pattern, ") options='", join(names, " "), "' ", operands, " ;;\n"});
}

std::string bash_completion() {
  std::string commands;
  for (const PublicCommand& command : public_commands()) {
    const std::string components = "words='" + join(public_component_names(), " ") + "'";
    commands += bash_command_case(command.name, command.name, takes_components(command) ? components : "paths=-f");
  }
  commands += bash_command_case("*", "check", "words='" + join(command_words(), " ") + "'");
  std::string values;
  for (const OptionGroup& group : option_groups()) {
    for (const PublicOption& option : group.options) {
      if (!option.value.empty()) values += concat({"    --", option.name, ") paths='' ", bash_value(option), " ;;\n"});
    }
  }
  std::string text = replace_all(kBashPattern, "@COMMANDS@", join(command_words(), " "));
  text = replace_all(replace_all(text, "@COMMAND_CASES@", commands), "@VALUE_CASES@", values);
  return concat(
      {"# shellcheck shell=bash\n# ", kWrittenBy, "\n", replace_all(text, "paths='' words='' paths", "paths")});
}

std::string zsh_option(const PublicOption& option) {
  std::string action = " ";
  if (option.completion != Completion::kNothing)
    action = option.completion == Completion::kFile ? "_files" : "_files -/";
  if (!option.choices.empty()) action = "(" + join(option.choices, " ") + ")";
  return concat({"\"", option.repeats ? "*" : "", "--", option.name, option.value.empty() ? "" : "=", "[",
                 first_sentence(option.meaning), "]", option.value.empty() ? "" : ":" + option.value + ":" + action,
                 "\""});
}

std::string zsh_completion() {
  std::string text =
      concat({"#compdef cuda-stack-check\n# ", kWrittenBy, "\nif ((CURRENT == 2)); then\n  local -a commands=(\n"});
  for (const PublicCommand& command : public_commands())
    text += concat({"    \"", command.name, ":", first_sentence(command.meaning), "\"\n"});
  text += "  )\n  _describe command commands\n  return\nfi\nshift words\n((CURRENT--))\ncase $words[1] in\n";
  for (const PublicCommand& command : public_commands()) {
    text += "  " + command.name + ") _arguments \\\n";
    for (const PublicOption& option : options_for(command.name)) text += "    " + zsh_option(option) + " \\\n";
    const std::string components = "component:(" + join(public_component_names(), " ") + ")";
    text += "    \"*:" + (takes_components(command) ? components : "file:_files") + "\" ;;\n";
  }
  return text + "esac\n";
}

std::string fish_value(const PublicOption& option) {
  if (option.value.empty()) return "";
  if (!option.choices.empty()) return " -x -a '" + join(option.choices, " ") + "'";
  if (option.completion == Completion::kDirectory) return " -x -a '(__fish_complete_directories)'";
  return option.completion == Completion::kFile ? " -r -F" : " -x";
}

std::string fish_completion() {
  const std::string complete = "complete -c cuda-stack-check";
  const auto under = [](const Strings& commands) {
    return commands.empty() ? "" : " -n '__fish_seen_subcommand_from " + join(commands, " ") + "'";
  };
  std::string text = concat({"# ", kWrittenBy, "\n"});
  for (const PublicCommand& command : public_commands()) {
    text += concat({complete, " -f -n __fish_use_subcommand -a ", command.name, " -d \"",
                    first_sentence(command.meaning), "\"\n"});
    if (takes_components(command))
      text += concat({complete, under({command.name}), " -f -a '", join(public_component_names(), " "), "'\n"});
  }
  for (const OptionGroup& group : option_groups()) {
    for (const PublicOption& option : group.options)
      text += concat({complete, under(group.commands), " -l ", option.name, fish_value(option), " -d \"",
                      first_sentence(option.meaning), "\"\n"});
  }
  return text;
}

}  // namespace

std::vector<GeneratedList> generated_manual() {
  return {{"docs/options.md", reference_page()},
          {"share/man/man1/cuda-stack-check.1", man_page()},
          {"share/bash-completion/completions/cuda-stack-check", bash_completion()},
          {"share/zsh/site-functions/_cuda-stack-check", zsh_completion()},
          {"share/fish/vendor_completions.d/cuda-stack-check.fish", fish_completion()}};
}

}  // namespace csc
