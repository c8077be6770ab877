#include <cstdio>

const char* launch();

int main() { std::printf("the launch gave %s\n", launch()); }
