#include "builds/any_build_dir.h"
#include "builds/oci/image.h"
#include "builds/project.h"
#include "cli/engine.h"
#include "cli/subcommands/subcommands.h"
#include "commands/explain/explain.h"
#include "output/github.h"
#include "output/json.h"
#include "output/markdown.h"

int main(int argc, char** argv) {
  csc::Engine engine;
  engine.commands = {csc::check_command(), csc::load_command(), csc::explain_command(), csc::list_command(),
                     csc::diff_command()};
  engine.build_readers = {csc::caffe_reader(), csc::tensorflow_reader(), csc::any_build_dir_reader(),
                          csc::make_reader(), csc::torch_extension_reader()};
  engine.formats = {{"json", csc::report_json, csc::answer_json},
                    {"markdown", csc::report_markdown, csc::answer_markdown},
                    {"github", csc::report_github, csc::answer_github}};
  engine.read_image = csc::read_oci_bundle;
  engine.findings_page = csc::codes_as_markdown;
  return csc::run_engine(engine, argc, argv);
}
