// Tells the build, by its exit status, how many vector paths this machine can run.
#include "../cpp/common/processor.hpp"

int main() { return bitsleft::path_count(); }
