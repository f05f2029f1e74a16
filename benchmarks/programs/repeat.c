/* This library repeats a call, so that timing a small blit does not time ctypes. It is built for the host.
   Each argument is an integer or a pointer, and a function ignores the arguments that it does not take. */
typedef void Function(long, long, long, long, long, long, long, long, long, long, long, long);

void repeat(Function *function, const long *a, int count)
{
    while (count--)
        function(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11]);
}
