#include <astrail/io/map_file.hpp>
#include <iostream>

int main() {
  const auto map = astrail::io::read_map("examples/maps/marsh.csv");
  if (!map) {
    std::cerr << map.error().message << '\n';
    return 1;
  }
  if (const auto* file = std::get_if<astrail::io::GridFile>(&*map)) {
    const auto grid = astrail::io::make_grid(*file);
    std::cout << grid->width() << " x " << grid->height() << '\n';
  }
}
