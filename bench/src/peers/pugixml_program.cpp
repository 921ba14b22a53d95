// The least that a program does with pugixml: read a file into a tree. It is timed as a whole process.
#include <pugixml.hpp>

int main(int argc, char **argv) {
  pugi::xml_document tree;
  return argc == 2 && tree.load_file(argv[1], pugi::parse_default, pugi::encoding_utf8) ? 0 : 1;
}
