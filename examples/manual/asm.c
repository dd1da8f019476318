void pause(void)
{
    __asm__("nop");
}
