/* Members of one structure that are mapped one by one, for C and C++.  */

#include <stdlib.h>

#define PRAGMA(...) _Pragma (#__VA_ARGS__)
#define DIRECTIVE(...) PRAGMA (__VA_ARGS__)
#ifdef _OPENACC
#include <openacc.h>
#define DEVICE(...) DIRECTIVE (acc parallel loop num_gangs (2) __VA_ARGS__)
#define DATA(...) DIRECTIVE (acc data __VA_ARGS__)
#define ENTER(...) DIRECTIVE (acc enter data __VA_ARGS__)
#define LEAVE(...) DIRECTIVE (acc exit data __VA_ARGS__)
#define TO(...) copyin (__VA_ARGS__)
#define FROM(...) copyout (__VA_ARGS__)
#define BOTH(...) copy (__VA_ARGS__)
#define ALLOC(...) create (__VA_ARGS__)
#define RELEASE(...) delete (__VA_ARGS__)
#define PRESENT(P) acc_is_present ((void *) (P), 1)
#else
#include <omp.h>
#define DEVICE(...) DIRECTIVE (omp target teams distribute parallel for num_teams (2) __VA_ARGS__)
#define DATA(...) DIRECTIVE (omp target data __VA_ARGS__)
#define ENTER(...) DIRECTIVE (omp target enter data __VA_ARGS__)
#define LEAVE(...) DIRECTIVE (omp target exit data __VA_ARGS__)
#define TO(...) map (to : __VA_ARGS__)
#define FROM(...) map (from : __VA_ARGS__)
#define BOTH(...) map (tofrom : __VA_ARGS__)
#define ALLOC(...) map (alloc : __VA_ARGS__)
#define RELEASE(...) map (release : __VA_ARGS__)
#define PRESENT(P) omp_target_is_present (P, omp_get_default_device ())
#endif
#define EACH for (int i = 0; i < N; i++)

enum
{
  N = 40
};

struct table
{
  char unused[24];
  double *w;
  int n;
  double scale;
  double *v;
  int counts[N];
  int last;
};

struct mesh
{
  int unused, rank;
  struct table inner;
  struct table *other;
};

static double vs[N], ws[N];
static struct table filled;

static void
fill (void)
{
  EACH vs[i] = i, ws[i] = -1;
  filled.v = vs, filled.w = ws, filled.n = 3, filled.scale = 2;
}

static int
right_p (const struct table *t)
{
  int right = t->v == vs && t->w == ws && t->n == 3 && t->scale == 2;
  EACH right &= ws[i] == 2 * i + 3;
  return right;
}

static int
variable (void)
{
  struct table t = filled;
  DEVICE (TO (t.scale, t.v[:N]) FROM (t.w[:N]) TO (t.n))
  EACH t.w[i] = t.scale * t.v[i] + t.n;
  return right_p (&t);
}

static int
pointer (void)
{
  struct table t = filled, *p = &t;
  DEVICE (TO (p->n, p->v[:N], p->scale) FROM (p->w[:N]))
  EACH p->w[i] = p->scale * p->v[i] + p->n;
  return right_p (p);
}

static int
pointer_without_sections (void)
{
  struct table t = filled, *p = &t;
  DEVICE (TO (p->n) FROM (p->counts[2:N - 2]) TO (p->scale) BOTH (p->last))
  for (int i = 2; i < N; i++)
    {
      p->counts[i] = p->n * i + (int) p->scale;
      if (i == 7)
        p->last += 7;
    }
  return t.counts[2] == 8 && t.counts[N - 1] == 3 * N - 1 && t.last == 7;
}

static int
only_sections (void)
{
  struct table t = filled, *p = &t;
  DEVICE (TO (p->v[:N]) FROM (p->w[:N]))
  EACH p->w[i] = 2 * p->v[i] + 3;
  return right_p (p);
}

static int
late_sections (void)
{
  struct table t = filled, *p = &t;
  int first = t.n;
  DEVICE (TO (p->v[first:N - first], p->n) FROM (p->w[first:N - first]))
  for (int i = first; i < N; i++)
    p->w[i] = 2 * p->v[i] + p->n;
  return ws[2] == -1 && ws[3] == 9 && ws[N - 1] == 2 * N + 1;
}

static int
nested (void)
{
  struct mesh m = { 0, 1, filled, NULL };
  DEVICE (TO (m.inner.v[:N], m.inner.n, m.rank) FROM (m.inner.w[:N]))
  EACH m.inner.w[i] = 2 * m.inner.v[i] + m.inner.n * m.rank;
  return right_p (&m.inner);
}

static int
nested_behind_pointer (void)
{
  struct mesh m = { 0, 1, filled, NULL }, *p = &m;
  DEVICE (TO (p->inner.v[:N], p->inner.n, p->rank) FROM (p->inner.w[:N]))
  EACH p->inner.w[i] = 2 * p->inner.v[i] + p->inner.n * p->rank;
  return right_p (&m.inner);
}

static int
behind_member (void)
{
  struct table t = filled;
  struct mesh m = { 0, 1, filled, &t };
  DEVICE (TO (m.other->v[:N], m.other->n, m.rank) FROM (m.other->w[:N]))
  EACH m.other->w[i] = 2 * m.other->v[i] + m.other->n * m.rank;
  DEVICE (TO (m.other->n) BOTH (m.other->w[:N]))
  EACH m.other->w[i] += m.other->n - 3;
  return right_p (&t) && m.other == &t;
}

static int
behind_two_pointers (void)
{
  struct table t = filled;
  struct mesh m = { 0, 1, filled, &t }, *p = &m;
  DEVICE (TO (p->rank, p->other->n, p->other->v[:N]) FROM (p->other->w[:N]))
  EACH p->other->w[i] = 2 * p->other->v[i] + p->other->n * p->rank;
  return right_p (&t) && m.other == &t;
}

static int
whole_and_sections (void)
{
  struct table t = filled, *p = &t;
  DEVICE (TO (p->v[:N], p[:1]) FROM (p->w[:N]))
  EACH p->w[i] = p->scale * p->v[i] + p->n;
  return right_p (p);
}

static int
element (void)
{
  struct table t[3] = { filled, filled, filled };
  DEVICE (TO (t[1].n, t[1].v[:N]) FROM (t[1].w[:N]))
  EACH t[1].w[i] = 2 * t[1].v[i] + t[1].n;
  return right_p (&t[1]);
}

static int
any_element (void)
{
  struct table t[3] = { filled, filled, filled }, *p = t;
  int k = t[0].n - 1;
  DEVICE (TO (t[k].v[:N], t[k].n) FROM (t[k].w[:N]))
  EACH t[k].w[i] = t[k].v[i] + t[k].n;
  DEVICE (TO (p[k].v[:N], p[k].n) BOTH (p[k].w[:N]))
  EACH p[k].w[i] += p[k].v[i] + p[k].n - 3;
  return right_p (&t[k]);
}

static int
data_region (void)
{
  struct table t = filled, *p = &t;
  DATA (TO (p->n, p->v[:N]) FROM (p->w[:N]))
  {
    vs[1] = 99;
    DEVICE (TO (p->n, p->v[:N]) FROM (p->w[:N]))
    EACH p->w[i] = 2 * p->v[i] + p->n;
    if (ws[1] != -1)
      abort ();
  }
  return right_p (p);
}

static int
data_region_alone (void)
{
  struct table t = filled;
  DATA (TO (t.n, t.v[:N]) FROM (t.w[:N]))
  DEVICE ()
  EACH t.w[i] = 2 * t.v[i] + t.n;
  return right_p (&t);
}

static int
data_region_alone_pointer (void)
{
  struct table t = filled, *p = &t;
  DATA (TO (p->n, p->v[:N]) FROM (p->w[:N]))
  DEVICE ()
  EACH p->w[i] = 2 * p->v[i] + p->n;
  return right_p (&t);
}

static int
entered (void)
{
  struct table t = filled;
  ENTER (TO (t.scale, t.v[:N], t.n) ALLOC (t.w[:N]))
  DEVICE (TO (t.scale, t.v[:N], t.n) ALLOC (t.w[:N]))
  EACH t.w[i] = t.scale * t.v[i] + t.n;
  LEAVE (FROM (t.w[:N]) RELEASE (t.n, t.v[:N], t.scale))
  return right_p (&t) && !PRESENT (&t.v) && !PRESENT (&t.n) && !PRESENT (vs);
}

static int
entered_pointer (void)
{
  struct table t = filled, *p = &t;
  ENTER (TO (p->scale, p->v[:N], p->n) ALLOC (p->w[:N], p->last))
  DEVICE (TO (p->scale, p->v[:N], p->n) ALLOC (p->w[:N]))
  EACH p->w[i] = p->scale * p->v[i] + p->n;
  LEAVE (FROM (p->w[:N]) RELEASE (p->n, p->v[:N], p->scale, p->last))
  return right_p (&t) && !PRESENT (&t.v) && !PRESENT (&t.n) && !PRESENT (vs);
}

static int
entered_whole (void)
{
  struct table t = filled, *p = &t;
  ENTER (TO (p[:1]))
  ENTER (TO (p->v[:N]) ALLOC (p->w[:N]))
  DEVICE (TO (p->n, p->v[:N]))
  EACH p->w[i] = p->scale * p->v[i] + p->n;
  LEAVE (FROM (p->w[:N]) RELEASE (p->v[:N]))
  LEAVE (RELEASE (p[:1]))
  return right_p (&t) && !PRESENT (&t.v) && !PRESENT (vs);
}

static int
empty_section (void)
{
  struct table t = filled, *p = &t;
  int none = t.n - 3;
  DEVICE (TO (p->n, p->counts[:none]) FROM (p->w[:N]))
  EACH p->w[i] = 2 * i + p->n;
  return right_p (p);
}

static int
unnamed_members (void)
{
  struct table t = filled;
  DEVICE (TO (t.v[:N]) FROM (t.w[:N]))
  EACH
    {
      t.w[i] = t.scale * t.v[i] + t.n;
      if (i == 7)
        t.last = 7;
    }
  return right_p (&t) && t.last == 7 && !PRESENT (&t.n);
}

static int
unnamed_constant_members (void)
{
  static const struct table t = { "", ws, 3, 2, vs };
  const struct table *p = &t;
  DEVICE (TO (p->v[:N]) FROM (p->w[:N]))
  EACH p->w[i] = p->scale * p->v[i] + p->n;
  return right_p (p);
}

static void
use_present_members (struct table *p)
{
  DEVICE (TO (p->v[:N]) FROM (p->w[:N]))
  EACH p->w[i] = p->n == 3 ? 2 * p->v[i] + 3 : p->last;
}

/* The members that are present are enough, if the kernel reads no other.  */
static int
unnamed_members_present (void)
{
  struct table t = filled, *p = &t;
  void (*volatile use) (struct table *) = use_present_members;
  DATA (TO (p->n, p->v[:N]) FROM (p->w[:N]))
  use (p);
  return right_p (p);
}

static int
section_in_data_region (void)
{
  struct table t = filled, *p = &t;
  DATA (FROM (p->w[:N]))
  DEVICE (FROM (p->w[:N]))
  EACH p->w[i] = 2 * i + 3;
  return right_p (p);
}

/* The main file defines the types early and late.  Each enters and exits in one
   way.  */
static int
entered_together (void)
{
  struct early t = { 3, ws, 0 }, *p = &t;
  ENTER (TO (p[:1], p->w[:N]))
  DEVICE ()
  EACH
    {
      p->w[i] = 2 * i + p->n;
      if (i == 7)
        p->last = 7;
    }
  LEAVE (FROM (p->w[:N]))
  LEAVE (FROM (p[:1]))
  return right_p (&filled) && t.w == ws && t.last == 7 && !PRESENT (p);
}

static int
left_together (void)
{
  struct late t = { 3, ws, 0 }, *p = &t;
  ENTER (TO (p[:1]))
  ENTER (ALLOC (p->w[:N]))
  DEVICE ()
  EACH
    {
      p->w[i] = 2 * i + p->n;
      if (i == 7)
        p->last = 7;
    }
  LEAVE (FROM (p->w[:N], p[:1]))
  return right_p (&filled) && t.w == ws && t.last == 7 && !PRESENT (p);
}

/* The section's count must not depend on what else its directive has.  */
static int
entered_with_another (void)
{
  struct table t = filled, *p = &t;
  struct mesh m = { 0, 3 };
  ENTER (TO (p[:1]))
  ENTER (TO (m.rank) ALLOC (p->w[:N]))
  LEAVE (RELEASE (p->w[:N]))
  int present = PRESENT (p);
  LEAVE (RELEASE (p[:1], m.rank))
  return present && !PRESENT (p);
}

#ifdef _OPENACC
static int
unnamed_members_in_data_region (void)
{
  struct table t = filled;
  DATA (TO (t.v[:N]) FROM (t.w[:N]))
  for (int round = 0; round < t.n; round++)
    {
      DEVICE ()
      EACH t.w[i] = t.scale * t.v[i] + t.n;
    }
  return right_p (&t) && !PRESENT (&t.n);
}

/* The data construct must leave the structure to the kernels.  */
static int
changed_in_data_region (void)
{
  struct table t = filled, *volatile alias = &t;
  int seen = 0, *volatile nothing = NULL;
  DATA (TO (t.v[:N]))
  {
    DIRECTIVE (acc parallel num_gangs (1) if (nothing))
    t.last += (int) t.v[5];
  }
  DATA (TO (t.v[:N]))
  {
    alias->n = 9;
    DIRECTIVE (acc parallel num_gangs (1) TO (t.n) FROM (seen))
    seen = t.n;
  }
  return t.last == 5 && seen == 9;
}

static int
unnamed_behind_member (void)
{
  struct table t = filled;
  struct mesh m = { 0, 1, filled, &t };
  DEVICE (TO (m.rank, m.other->v[:N]) FROM (m.other->w[:N]))
  EACH m.other->w[i] = 2 * m.other->v[i] + m.other->n * m.rank;
  return right_p (&t);
}

static int
several_kernels (void)
{
  struct table t = filled, *p = &t;
  DIRECTIVE (acc kernels FROM (p->w[:N]))
  {
    EACH p->w[i] = 2 * i;
    p->w[0] = 0;
  }
  DIRECTIVE (acc kernels BOTH (p->w[:N]))
  {
    EACH p->w[i] += p->n;
    p->w[0] = 3;
    p->last = 7;
  }
  return right_p (p) && t.last == 7;
}

static int
finalized (void)
{
  struct table t = filled;
  ENTER (TO (t.n, t.v[:N]))
  ENTER (TO (t.n, t.v[:N]))
  LEAVE (FROM (t.n, t.v[:N]) finalize)
  return !PRESENT (&t.v) && !PRESENT (&t.n) && !PRESENT (vs);
}
#else
/* The section must not detach a pointer that nothing has attached.  */
static int
left_with_a_pointer (void)
{
  struct table t = filled;
  struct mesh m = { 0, 1, filled, &t };
  ENTER (TO (m.other))
  ENTER (TO (m.other->v[:N]))
  LEAVE (RELEASE (m.other, m.other->v[:N]))
  return !PRESENT (vs) && !PRESENT (&m.other);
}

static int
named_twice (void)
{
  struct table t = filled, *p = &t;
  DIRECTIVE (omp target TO (p->n) FROM (p->n))
  p->n += 4;
  return t.n == 7;
}
#endif

#ifdef __cplusplus
static int
reference (void)
{
  table u = filled, &t = u;
  DEVICE (TO (t.scale, t.v[:N]) FROM (t.w[:N]) TO (t.n))
  EACH t.w[i] = t.scale * t.v[i] + t.n;
  return right_p (&t);
}

struct counter
{
  double *w;
  int n;
  mutable int last;
};

static void
read_constant (const table &t)
{
#if defined _OPENACC || __GNUC__ >= 14 // Earlier ones copy t back themselves.
  DEVICE (FROM (t.w[:N]))
#endif
  EACH t.w[i] = t.n;
}

static int
constant_reference (void)
{
  static const table t = { "", ws, 3, 2, vs };
  const counter c = { ws, 3, 0 }, *p = &c;
  read_constant (t);
  DEVICE (BOTH (p->w[:N]))
  EACH
    {
      p->w[i] += 2 * i;
      if (i == 7)
        p->last = 7;
    }
  return right_p (&t) && c.last == 7;
}

static int
reference_to_pointer (void)
{
  table t = filled, *q = &t, *&p = q;
  DEVICE (TO (p->v[:N]) FROM (p->w[:N]))
  EACH p->w[i] = 2 * p->v[i] + 3;
  return right_p (p);
}

struct solver
{
  double unused, *w;
  int n, own;
  double *v;

  void
  run ()
  {
    DEVICE (TO (this->n, this->v[:N], this->own) FROM (this->w[:N]))
    EACH w[i] = own * v[i] + n;
  }

  void
  run_unqualified ()
  {
    DEVICE (TO (v[:N], own, n) FROM (w[:N]))
    EACH w[i] = own * v[i] + n;
  }

  void
  run_unnamed ()
  {
    DEVICE (TO (v[:N]) FROM (w[:N]))
    EACH w[i] = own * v[i] + n;
  }

  void
  run_entered ()
  {
    ENTER (TO (this->n, this->v[:N], this->own) ALLOC (this->w[:N]))
    DEVICE ()
    EACH w[i] = own * v[i] + n;
    LEAVE (FROM (this->w[:N]) RELEASE (this->n, this->v[:N], this->own))
  }
};

template <void (solver::*method) ()>
static int
object (void)
{
  solver s = { 0, ws, 3, 2, vs };
  (s.*method) ();
  return s.v == vs && s.w == ws && right_p (&filled);
}
#endif

static int (*const cases[]) (void) = {
  variable, pointer, pointer_without_sections, only_sections, late_sections,
  nested, nested_behind_pointer, behind_member, behind_two_pointers,
  whole_and_sections, element, any_element, data_region, data_region_alone,
  data_region_alone_pointer, entered, entered_pointer, entered_whole,
  empty_section, unnamed_members, unnamed_constant_members,
  unnamed_members_present, section_in_data_region, entered_together,
  left_together, entered_with_another,
#ifdef _OPENACC
  unnamed_members_in_data_region, changed_in_data_region, several_kernels,
  unnamed_behind_member, finalized,
#else
  left_with_a_pointer, named_twice,
#endif
#ifdef __cplusplus
  reference, constant_reference, reference_to_pointer, object<&solver::run>,
  object<&solver::run_unqualified>, object<&solver::run_unnamed>,
  object<&solver::run_entered>
#endif
};

int
main (void)
{
  for (int k = 0; k < (int) (sizeof cases / sizeof *cases); k++)
    {
      fill ();
      if (!cases[k]())
        return k + 1;
    }
  return 0;
}
