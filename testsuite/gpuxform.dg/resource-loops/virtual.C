// A virtual call has three resources: the object, its table and the target.
// { dg-do link { target nvptx } }
// { dg-additional-options "-fplugin-arg-gpuxform-repair=no" }
// The repair takes the lanes from a loop whose callee is not in the link.
#pragma omp declare target
struct shape
{
  float width, depth, height;
  virtual float area (int) const;
};
#pragma omp end declare target

void
each (shape **shapes, float *out, int n)
{
#pragma omp target simd is_device_ptr(shapes, out)
  for (int i = 0; i < n; i++)
    {
      shape *s = shapes[i];
      out[i] = s->area (1);
      // { dg-final { check-record resource_loops .-1 kind=call accesses 1 resource {a function reached from s} } }
      // { dg-final { check-marks each {5 5 5} } }
    }
}

void
members (shape **shapes, float *out, int n)
{
#pragma omp target simd is_device_ptr(shapes, out)
  for (int i = 0; i < n; i++)
    out[i] = shapes[i]->width * shapes[i]->height;
    // { dg-final { check-record resource_loops .-1 accesses 2 kind load resource {shapes[i]} } }
    // { dg-final { check-marks members {1 6} } }
}

void
same_object (shape *s, float *out, int n)
{
#pragma omp target simd is_device_ptr(s, out)
  for (int i = 0; i < n; i++)
    out[i] = s->area (i);
}

// { dg-final { check-marks same_object {} } }
