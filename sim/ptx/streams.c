/* The driver's streams and events, and when their work is done.

   By default that is before the call that asks for it returns.  Deferred work
   stays in its stream until something waits for it: the host, another stream
   through an event, or the default stream, which waits for all.  The thread
   that waits does the work.  A copy from the host takes its bytes when it is
   queued, as CUDA's does from pageable memory; libgomp counts on that for the
   value of a firstprivate variable.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "driver.h"

#include "common/written.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

struct sim_stream
{
  struct sim_work *first, *last;
  uint64_t n_queued, n_done;
  bool polled; /* A query has found it busy.  */
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local bool in_callback;

/* Streams and events last for good, as an event can outlive its stream.  */
static struct gx_arena arena;
static GX_VEC (struct sim_stream *) streams;
static struct sim_work *spare_work;

/* A trap is reported by the next synchronisation.  */
static bool trap_pending;

void
sim_lock (void)
{
  if (in_callback)
    sim_stop ("the callback of a stream calls the driver");
  pthread_mutex_lock (&lock);
}

CUresult
sim_unlock (bool ok, CUresult error)
{
  pthread_mutex_unlock (&lock);
  return ok ? CUDA_SUCCESS : error;
}

bool
sim_in_callback_p (void)
{
  return in_callback;
}

/* Do WORK, which is of STREAM.  An event that it awaits has happened.  */
static void
perform (struct sim_stream *stream, struct sim_work *work)
{
  switch (work->kind)
    {
    case SIM_COPY:
      memmove (work->copy.to, work->copy.from, work->copy.size);
      free (work->copy.staged);
      break;
    case SIM_LAUNCH:
      if (!trap_pending)
        trap_pending = !sim_run_kernel (&work->launch);
      fflush (stdout);
      break;
    case SIM_CALLBACK:
      in_callback = true;
      work->callback.function (stream, CUDA_SUCCESS, work->callback.data);
      in_callback = false;
      break;
    case SIM_AWAIT:
      break;
    }
}

static bool
happened_p (struct sim_event event)
{
  return !event.stream || event.stream->n_done >= event.count;
}

/* Do the work that comes before EVENT.  */
static void
wait_for (struct sim_event event)
{
  while (!happened_p (event))
    {
      struct sim_stream *stream = event.stream;
      while (stream->first->kind == SIM_AWAIT
             && !happened_p (stream->first->event))
        stream = stream->first->event.stream;
      struct sim_work *work = stream->first;
      stream->first = work->next;
      perform (stream, work);
      stream->n_done++;
      stream->polled = false;
      work->next = spare_work;
      spare_work = work;
    }
}

/* Without a seed the newest stream goes first, which is the order that a
   program with a missing wait is least likely to want.  */
void
sim_finish_all (void)
{
  gx_id first = sim_settings.seeded && streams.count > 1
                    ? (gx_id) sim_random ((uint32_t) streams.count)
                    : 0;
  for (gx_id i = streams.count; i-- > 0;)
    {
      struct sim_stream *stream = streams.at[(first + i) % streams.count];
      wait_for ((struct sim_event){ stream, stream->n_queued });
    }
}

static void
finish (struct sim_stream *stream)
{
  if (stream)
    wait_for ((struct sim_event){ stream, stream->n_queued });
  else
    sim_finish_all ();
}

/* Return the event after which STREAM has nothing to write to the SIZE bytes
   at START.  */
static struct sim_event
last_write (struct sim_stream *stream, const char *start, size_t size)
{
  struct sim_event event = { stream, 0 };
  uint64_t count = stream->n_done + 1;
  for (const struct sim_work *work = stream->first; work;
       work = work->next, count++)
    if (work->kind == SIM_COPY
        && ((uintptr_t) work->copy.to - (uintptr_t) start < size
            || (uintptr_t) start - (uintptr_t) work->copy.to
                   < work->copy.size))
      event.count = count;
  return event;
}

/* Let WORK, a copy from the host, keep what it is to copy.  Earlier copies to
   those bytes come first.  */
static void
stage (struct sim_work *work)
{
  for (gx_id i = 0; i < streams.count; i++)
    wait_for (last_write (streams.at[i], work->copy.from, work->copy.size));
  work->copy.staged = malloc (work->copy.size);
  if (!work->copy.staged)
    sim_stop ("out of memory");
  work->copy.from
      = memcpy (work->copy.staged, work->copy.from, work->copy.size);
}

void
sim_submit (struct sim_stream *stream, struct sim_work work)
{
  sim_mark_host_buffers (false);
  if (!stream)
    {
      sim_finish_all ();
      perform (NULL, &work);
      return;
    }
  if (work.kind == SIM_COPY && work.copy.from_host
      && sim_settings.async != SIM_IMMEDIATE)
    stage (&work);
  struct sim_work *copy = spare_work;
  if (copy)
    spare_work = copy->next;
  else
    copy = GX_NEW (&arena, struct sim_work, 1);
  *copy = work;
  *(stream->first ? &stream->last->next : &stream->first) = copy;
  stream->last = copy;
  stream->n_queued++;
  if (sim_settings.async == SIM_IMMEDIATE
      || (sim_settings.async == SIM_AT_RANDOM && sim_random (4) == 0))
    finish (stream);
}

CUresult
cuStreamCreate (struct sim_stream **stream, unsigned flags)
{
  if (flags != 0)
    return CUDA_ERROR_INVALID_VALUE;
  sim_lock ();
  *stream = GX_NEW (&arena, struct sim_stream, 1);
  GX_PUSH (&arena, streams, *stream);
  return sim_unlock (true, CUDA_SUCCESS);
}

CUresult
cuStreamDestroy_v2 (struct sim_stream *stream)
{
  sim_lock ();
  gx_id i = 0;
  while (i < streams.count && streams.at[i] != stream)
    i++;
  bool found = i < streams.count;
  if (found)
    {
      finish (stream);
      streams.at[i] = streams.at[--streams.count];
    }
  return sim_unlock (found, CUDA_ERROR_INVALID_VALUE);
}

CUresult
cuStreamSynchronize (struct sim_stream *stream)
{
  sim_lock ();
  finish (stream);
  bool trapped = trap_pending;
  trap_pending = false;
  return sim_unlock (!trapped, CUDA_ERROR_LAUNCH_FAILED);
}

CUresult
cuCtxSynchronize (void)
{
  return cuStreamSynchronize (NULL);
}

/* A program may poll until the work is done, so a second query waits.  */
CUresult
cuStreamQuery (struct sim_stream *stream)
{
  sim_lock ();
  bool busy = stream && stream->first && !stream->polled;
  if (busy)
    stream->polled = true;
  CUresult result = sim_unlock (!busy, CUDA_ERROR_NOT_READY);
  return busy ? result : cuStreamSynchronize (stream);
}

CUresult
cuStreamWaitEvent (struct sim_stream *stream, struct sim_event *event,
                   unsigned flags)
{
  if (!event || flags != 0)
    return CUDA_ERROR_INVALID_VALUE;
  sim_lock ();
  sim_submit (stream, (struct sim_work){ SIM_AWAIT, .event = *event });
  return sim_unlock (true, CUDA_SUCCESS);
}

CUresult
cuStreamAddCallback (struct sim_stream *stream, sim_callback *callback,
                     void *data, unsigned flags)
{
  if (flags != 0)
    return CUDA_ERROR_INVALID_VALUE;
  sim_lock ();
  sim_submit (stream, (struct sim_work){ SIM_CALLBACK,
                                         .callback = { callback, data } });
  return sim_unlock (true, CUDA_SUCCESS);
}

CUresult
cuEventCreate (struct sim_event **event, unsigned flags)
{
  (void) flags;
  sim_lock ();
  *event = GX_NEW (&arena, struct sim_event, 1);
  return sim_unlock (true, CUDA_SUCCESS);
}

CUresult
cuEventRecord (struct sim_event *event, struct sim_stream *stream)
{
  if (!event)
    return CUDA_ERROR_INVALID_VALUE;
  sim_lock ();
  if (!stream)
    sim_finish_all ();
  *event = (struct sim_event){ stream, stream ? stream->n_queued : 0 };
  return sim_unlock (true, CUDA_SUCCESS);
}
