/* What is a resource in a kernel, what it is called, and why it varies.  */
/* { dg-do link { target nvptx } } */
/* No scalar varies by lane on amdgcn: see vectors.c.  */

#define LANES _Pragma ("acc parallel loop vector deviceptr (rows, a, b, k, out)") \
  for (int i = 0; i < n; i++)
#define KERNEL(name) \
  void name (float **rows, float *a, float *b, int *k, float *out, int n, int m)

struct node { struct node *next; int key; float value; };

KERNEL (loaded)
{
  LANES
    out[i] = rows[k[i]][0] * rows[k[i]][m];
    /* { dg-final { check-record resource_loops .-1 accesses 2 resource {rows[k[i]]} reason {/^is loaded from an address that depends on k.i./} } } */
    /* { dg-final { check-marks loaded {1 2 6} } } */
}

KERNEL (uniform_base)
{
  LANES
    out[i] = a[k[i]] * rows[m][i];
}

KERNEL (divergent_phi)
{
  LANES
    {
      float *p = k[i] ? a : b;
      out[i] = p[i] * p[i + 5];
      /* { dg-final { check-record resource_loops .-1 resource {/^(the base of p.i.|p)$/} reason {/^is chosen by a branch that depends on k.i./} } } */
      /* { dg-final { check-marks divergent_phi {1 2 2 6} } } */
    }
}

KERNEL (uniform_phi)
{
  LANES
    for (int j = 0; j < m; j++)
      {
        float *p = k[j] ? a + i : b + 2 * i;
        out[i] += *p;
      }
}

KERNEL (one_base_two_ways)
{
  LANES
    {
      float *p = k[i] ? a + m : a + 2 * i;
      out[i] = *p;
    }
}

KERNEL (induction)
{
  LANES
    {
      float *row = rows[i], sum = 0;
      for (int j = 0; j < m; j++)
        sum += row[j] * row[j + 100];
        /* { dg-final { check-record resource_loops .-1 accesses 2 resource row } } */
        /* { dg-final { check-marks induction {1 2 6} } } */
      out[i] = sum;
    }
}

KERNEL (uniform_between)
{
  LANES
    {
      float *row = rows[i], sum = 0;
      for (int j = 0; j < m; j++)
        sum += row[j] * row[j / 7];
        /* { dg-final { check-record resource_loops .-1 saved_by_reordering=false end uniform } } */
        /* { dg-final { check-marks uniform_between {5 0 0 0 5} { target ! gcc14+ } } }
           { dg-final { check-marks uniform_between {5 0 0 0 0 0 5} { target gcc14+ && ! gcc16+ } } }
           { dg-final { check-marks uniform_between {5 0 0 0 0 5} { target gcc16+ } } } */
      out[i] = sum;
    }
}

KERNEL (handle)
{
  LANES
    out[i] = ((float *) ((unsigned long *) rows)[i])[m];
    /* { dg-final { check-record resource_loops .-1 resource {/^the base of /} reason /^is.loaded/ } } */
    /* { dg-final { check-marks handle {5} } } */
}

KERNEL (wide_offset)
{
  LANES
    out[i] = *(float *) ((unsigned long) a + ((unsigned long *) k)[i]);
}

KERNEL (list_search)
{
  LANES
    {
      struct node *p = (struct node *) a;
      while (p->key != k[i])
        p = p->next;
      out[i] = p->value;
      /* { dg-final { check-record resource_loops .-1 resource p reason /^is.chosen.by.a.branch/ } } */
      /* { dg-final { check-marks list_search {5} } } */
    }
}

KERNEL (divergent_exit)
{
  LANES
    {
      struct node *p = (struct node *) a;
      do
        p = p->next;
      while (p->key != k[i]);
      out[i] = p->value;
      /* { dg-final { check-record resource_loops .-1 resource p reason {/^is read after the divergent loop exit/} } } */
      /* { dg-final { check-marks divergent_exit {5} } } */
    }
}

KERNEL (lists)
{
  LANES
    {
      float sum = 0;
      for (struct node *p = (struct node *) rows[i]; p; p = p->next)
        sum += p->value;
        /* { dg-final { check-record resource_loops .-1 resource p reason /^is.loaded/ } } */
        /* { dg-final { check-marks lists {5 0 5} } } */
      out[i] = sum;
    }
}

KERNEL (array_search)
{
  LANES
    {
      float *p = a;
      while (*p < b[i])
        p++;
      out[i] = p[1];
    }
}

KERNEL (no_lanes)
{
#pragma acc parallel loop gang vector_length(32) deviceptr(rows, out)
  for (int i = 0; i < n; i++)
    out[i] = rows[i][0];
}

/* { dg-final { check-marks uniform_base {} } } */
/* { dg-final { check-marks uniform_phi {} } } */
/* { dg-final { check-marks one_base_two_ways {} } } */
/* { dg-final { check-marks wide_offset {} } } */
/* { dg-final { check-marks array_search {} } } */
/* { dg-final { check-marks no_lanes {} } } */
/* { dg-final { scan-dump resource-loops {no_lanes\S*\n;; No resource loops: the function does not run by lane} } } */
/* { dg-final { scan-dump resource-loops {uniform_base\S*\n;; No resource loops: addresses vary by lane, but no base} } } */
