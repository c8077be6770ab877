#include <gflags/gflags.h>
#include <glog/logging.h>

#include "greeting.pb.h"

DEFINE_string(name, "world", "who to greet");

int main(int argc, char** argv) {
  gflags::ParseCommandLineFlags(&argc, &argv, true);
  Greeting sent;
  sent.set_text("hello, " + FLAGS_name);
  Greeting received;
  CHECK(received.ParseFromString(sent.SerializeAsString()));
  LOG(INFO) << received.text();
}
