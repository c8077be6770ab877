// The program behind scripts/update-generated-files. It runs in the checkout.

#include <fstream>
#include <iostream>
#include <vector>

#include "components/generated_lists.h"
#include "packages/generated_manual.h"
#include "util/lists.h"

int main() {
  std::vector<csc::GeneratedList> files = csc::generated_lists();
  csc::append(files, csc::generated_manual());
  for (const csc::GeneratedList& list : files) {
    std::ofstream file(list.path);
    if (!(file << list.text << std::flush)) {
      std::cerr << "cannot write " << list.path << "\n";
      return 1;
    }
  }
  return 0;
}
