// A shell flies at a wall, and digs a crater where it lands.
#include <hitmask.hpp>
#include <iostream>

int main() try {
    hitmask::Context ctx;

    HmTextureDesc centred{};
    centred.flags = HM_TEXTURE_RELATIVE_PIVOT;
    centred.pivot_x = centred.pivot_y = 0.5f;
    const HmSprite wall = ctx.insert(ctx.texture_from_rect(20, 100), hitmask::pose(100, 0));
    const HmSprite shell = ctx.insert(ctx.texture_from_circle(4, centred), hitmask::pose(10, 50));

    while (const auto hit = ctx.sweep(shell, 200, 0)) {
        std::cout << "hit at x = " << hit->x << '\n';
        ctx.erase_circle(wall, hit->x + 4, hit->y, 12);
    }

    ctx.set_position(shell, 110, 10);
    HmQuery counted{};
    counted.flags = HM_QUERY_COUNT_PIXELS;
    for (const HmPair &pair : ctx.collide_all(counted)) std::cout << pair.pixels << " pixels shared\n";
} catch (const hitmask::Error &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
