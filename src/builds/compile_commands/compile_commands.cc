#include "builds/compile_commands/compile_commands.h"

#include <cstddef>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "builds/commands/graph_builder.h"
#include "builds/commands/shell_line.h"
#include "builds/commands/whole_build.h"
#include "builds/job.h"
#include "builds/project.h"
#include "builds/spelling.h"
#include "model/build_graph.h"
#include "model/request.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

using CommandsJson = nlohmann::json;

void add_database_entry(const CommandsJson& entry, const std::string& home, GraphBuilder& builder) {
  const std::string dir = path_from(home, entry.at("directory").get<std::string>());
  if (!entry.contains("arguments")) return builder.add_line(entry.at("command").get<std::string>(), dir, {});
  SimpleCommand command;
  command.dir = dir;
  command.words = entry.at("arguments").get<Strings>();
  if (!command.words.empty()) builder.add_command(command, {});
}

BuildGraph read_database(const System& system, const std::string& path, const std::string& home) {
  constexpr uint64_t kLargestDatabase = uint64_t{128} << 20U;
  if (system.status(path).size > kLargestDatabase) throw UserError(path + " is larger than 128 MiB");
  const std::optional<std::string> text = system.read_bytes(path);
  if (!text) throw UserError(path + " " + system.why_unreadable(path));

  GraphBuilder builder(system, home);
  size_t entries = 0;
  // Each entry is dropped once it is read, so the document is never in memory whole.
  const auto take_entry = [&](int depth, CommandsJson::parse_event_t event, CommandsJson& parsed) {
    constexpr int kDeepest = 8;
    const bool starts_list = event == CommandsJson::parse_event_t::array_start;
    if (depth > kDeepest || (depth == 0 && !starts_list && event != CommandsJson::parse_event_t::array_end))
      throw UserError(path + " is not a list of commands");
    if (depth != 1 || event != CommandsJson::parse_event_t::object_end) return true;
    ++entries;
    add_database_entry(parsed, home, builder);
    return false;
  };
  try {
    if (!CommandsJson::parse(*text, take_entry, true, true).empty())
      throw UserError(path + " is not a list of commands");
  } catch (const CommandsJson::parse_error& error) {
    throw UserError(path + " is not JSON: " + shortened(after(error.what(), "] ")));
  } catch (const CommandsJson::exception& error) {
    throw UserError(path + " has a malformed entry, number " + std::to_string(entries) + ": " +
                    after(error.what(), "] "));
  }

  BuildGraph graph = builder.finish();
  if (graph.compilations.empty())
    throw UserError(path + " has " + counted(entries, "command") +
                    ", and none runs a C, C++ or CUDA compiler that we know");
  graph.knows_other_steps = false;
  return graph;
}

}  // namespace

Job read_compile_commands(const System& system, const ProjectRequest& asked, const Request& base) {
  const std::string path = path_join(asked.dir, "compile_commands.json");
  return job_of_build(system, {read_database(system, path, system.real_path(asked.dir)), other_commands_build(), {}},
                      asked, base);
}

}  // namespace csc
