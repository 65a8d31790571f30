/* What benchgate and its launcher say to each other. Both come from one build, so the structs
 * cross the socket as they lie in memory. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    /* Changes with the structs below, so that a launcher from another release is refused. */
    LAUNCH_PROTOCOL = 0x62670001,
    /* Requests come in, and replies go out, on this socket. */
    LAUNCH_CONTROL_FD = 3,
    /* Nothing is ever written here: it closes when benchgate gives up or dies. */
    LAUNCH_LIFELINE_FD = 4,
    LAUNCH_MAX_REPEAT = 256,
    LAUNCH_ANY_CPU = -1,
};

/* Followed by `text_bytes` of NUL-terminated strings: the directory to start in, the
 * arguments, and the environment. */
typedef struct {
    uint32_t protocol;
    uint32_t text_bytes;
    uint32_t argument_count;
    uint32_t variable_count;
    uint32_t repeat; /* executions back to back; the first that does not exit 0 is the last */
    int32_t cpu;     /* the one CPU to run on, or LAUNCH_ANY_CPU */
    int64_t timeout_us;
    bool keep_children; /* what the command leaves running lives on, until the next one ends */
    bool read_run_queue;
} LaunchRequest;

/* One execution. Times and counts include the children that the command waited for. */
typedef struct {
    int64_t wall_ns;
    int64_t cpu_ns;
    int64_t run_queue_ns; /* of the first thread alone; -1 if not asked for, or unknown */
    int64_t peak_rss_bytes;
    int64_t blocks_written;
    int64_t voluntary_switches;
    int64_t involuntary_switches;
    int32_t pid;
    int32_t start_errno; /* not 0: the command never started */
    int32_t wait_status;
    bool timed_out;
    bool left_children; /* there was something to keep */
} LaunchResult;

/* Only the first `count` results are sent. */
typedef struct {
    uint64_t count;
    LaunchResult results[LAUNCH_MAX_REPEAT];
} LaunchReply;
