/* What the programs of fixes.exp share.  */

#ifdef FIXED
#define BEFORE(...)
#define AFTER(...) __VA_ARGS__
#else
#define BEFORE(...) __VA_ARGS__
#define AFTER(...)
#endif

#define TEST __attribute__ ((noipa)) void
#define EXPECT(condition) ((condition) ? (void) 0 : __builtin_abort ())

/* Expect CONDITION of each I below COUNT.  */
#define EXPECT_ALL(count, condition)                                          \
  for (int i = 0; i < (count); i++)                                           \
  EXPECT (condition)

enum
{
  N = 64
};
