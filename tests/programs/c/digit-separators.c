// flags: -std=c2x
// Quotes between digits are no character constants.
int main(void)
{
    _Static_assert(1'000 == 1000 && 0xf'f == 255 && 0b1'0 == 2 && 0'17 == 15, "");
    return (int)1'0.2'5e1 + u8'a' - 'a' - 100;
}
