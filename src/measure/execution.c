#include "measure/execution.h"

#include <math.h>
#include <sys/stat.h>

#include "measure/fresh_file.h"
#include "measure/harness.h"
#include "measure/instructions.h"
#include "measure/passes.h"

#define NS_PER_MS 1e6

typedef enum { STEP_COMMAND, STEP_RUN } Step;

static const Sample empty_sample = {
    .size_bytes = NAN, .runtime_ms = NAN, .runtime_cpu_ms = NAN, .runtime_run_queue_ms = NAN
};

static const char *input_of(const Player *player, size_t index)
{
    return player->workload->inputs->pdata[index];
}

/* `key` names the manifest's key at fault, unless that is `command`. Returns false. */
static bool fail(const Player *player, const char *key, const GError *cause,
                 const CommandLine *line, Failure **failure)
{
    g_autofree char *text = g_strconcat(key ? key : "", key ? ": " : "", cause->message, NULL);
    *failure = workload_failure(player->workload->entry, text, line, player->launcher);
    return false;
}

static CommandLine line_of(const Player *player, Step step, size_t index)
{
    const Entry *entry = player->workload->entry;
    CommandLine line = workload_command(
        player->workload, step == STEP_RUN ? entry->run : entry->command, input_of(player, index));
    line.exit_codes = step == STEP_RUN ? &entry->run_exit_codes : &entry->exit_codes;
    return line;
}

/* Starts one step for every player, and waits for them all. */
static bool play_step(const Execution *execution, Step step, size_t index, Failure **failure)
{
    const char *key = step == STEP_RUN ? "run" : execution->valgrind ? "instructions" : NULL;
    const Player *players = execution->players;
    CommandLine lines[LAUNCHER_MAX_AWAITED];
    Launcher *launchers[LAUNCHER_MAX_AWAITED];
    g_autoptr(GError) error = NULL;
    for (size_t i = 0; i < execution->player_count; i++) {
        const Entry *entry = players[i].workload->entry;
        Launch launch = { .repeat = 1, .cpu = execution->cpu };
        launch.watch = execution->watch;
        launch.keep_output =
            step == STEP_COMMAND && (passes_need_output(entry) || harness_needs_output(entry));
        lines[i] = line_of(&players[i], step, index);
        lines[i].timeout_seconds *= execution->valgrind ? INSTRUCTIONS_SLOWDOWN : 1;
        /* Two that share a CPU each take twice as long. */
        lines[i].timeout_seconds *= (double)execution->player_count;
        launchers[i] = players[i].launcher;
        if (!command_start(&lines[i], execution->valgrind, launch, launchers[i], &error))
            return fail(&players[i], key, error, NULL, failure);
    }
    if (!launcher_await(launchers, execution->player_count, &error))
        return fail(&players[0], key, error, NULL, failure);
    for (size_t i = 0; i < execution->player_count; i++)
        if (!command_check(&lines[i], launchers[i], &error))
            return fail(&players[i], key, error, &lines[i], failure);
    return true;
}

/* The file in which the command reports its results or its passes, if there is one. */
static const char *report_name(const Entry *entry)
{
    return harness_needs_output(entry) ? NULL
           : entry->results            ? entry->results
                                       : entry->passes_file;
}

static bool make_ready(const Player *player, size_t index, FreshFile *report, Failure **failure)
{
    const Workload *workload = player->workload;
    const Entry *entry = workload->entry;
    const char *input = input_of(player, index);
    g_autoptr(GError) error = NULL;
    if ((index == 0 && entry_uses(entry, "tmp") && !workload_empty_folder(workload->tmp, &error)) ||
        (entry_uses(entry, "output") && !workload_empty_folder(workload->output_folder, &error)))
        return fail(player, NULL, error, NULL, failure);

    CommandLine line = workload_command(workload, entry->prepare, input);
    if (entry->prepare && !command_run(&line, true, player->launcher, &error))
        return fail(player, "prepare", error, &line, failure);
    if (report_name(entry) &&
        !fresh_file_expect(report, workload_file(workload, report_name(entry), input), &error))
        return fail(player, NULL, error, NULL, failure);
    return true;
}

/* Adds to a figure that is NaN until it has its first part. */
static void accumulate(double *total, double part)
{
    *total = isnan(*total) ? part : *total + part;
}

static void add_size(const char *path, double *total_bytes)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return;
    if (S_ISREG(status.st_mode))
        accumulate(total_bytes, (double)status.st_size);
    g_autoptr(GDir) folder = S_ISDIR(status.st_mode) ? g_dir_open(path, 0, NULL) : NULL;
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        add_size(child, total_bytes);
    }
}

static double run_queue_ms(const LaunchResult *result)
{
    return result->run_queue_ns < 0 ? NAN : result->run_queue_ns / NS_PER_MS;
}

static void add_usage(Sample *sample, const LaunchResult *result)
{
    sample->wall_ms += result->wall_ns / NS_PER_MS;
    sample->cpu_ms += result->cpu_ns / NS_PER_MS;
    sample->run_queue_ms += run_queue_ms(result);
    sample->memory_bytes = MAX(sample->memory_bytes, result->peak_rss_bytes);
    sample->voluntary_switches += result->voluntary_switches;
    sample->involuntary_switches += result->involuntary_switches;
    sample->wrote_files |= result->blocks_written > 0;
}

static bool read_report(const Player *player, const FreshFile *report, GError **error)
{
    const Workload *workload = player->workload;
    const Capture *capture = launcher_capture(player->launcher);
    Sample *sample = player->sample;
    if (!fresh_file_check(report, error))
        return false;
    if (workload->entry->results) {
        sample->results = harness_read(workload->entry, capture, report->path, error);
        return sample->results != NULL;
    }
    if (workload->entry->passes != PASSES_NONE && !sample->passes)
        sample->passes = benchmark_new(workload->entry->name);
    return passes_collect(workload, capture, report->path, sample->passes, error);
}

static bool collect(const Player *player, size_t index, const FreshFile *report, Failure **failure)
{
    const Workload *workload = player->workload;
    add_usage(player->sample, launcher_reply(player->launcher)->results);
    g_autoptr(GError) error = NULL;
    if (!read_report(player, report, &error)) {
        CommandLine line = line_of(player, STEP_COMMAND, index);
        return fail(player, NULL, error, &line, failure);
    }
    /* With `-o {output}.o`, the output is what lies beside {output}. */
    bool exact = g_file_test(workload->output, G_FILE_TEST_EXISTS);
    add_size(exact ? workload->output : workload->output_folder, &player->sample->size_bytes);
    return true;
}

static bool play_input(const Execution *execution, size_t index, Failure **failure)
{
    const Player *players = execution->players;
    FreshFile reports[LAUNCHER_MAX_AWAITED] = { 0 };
    bool fine = true, has_run = !execution->skip_run;
    for (size_t i = 0; fine && i < execution->player_count; i++)
        fine = make_ready(&players[i], index, &reports[i], failure);
    fine = fine && play_step(execution, STEP_COMMAND, index, failure);
    for (size_t i = 0; i < execution->player_count; i++) {
        fine = fine && collect(&players[i], index, &reports[i], failure);
        has_run = has_run && players[i].workload->entry->run;
        fresh_file_clear(&reports[i]);
    }
    if (!fine || !has_run)
        return fine;

    if (!play_step(execution, STEP_RUN, index, failure))
        return false;
    for (size_t i = 0; i < execution->player_count; i++) {
        const LaunchResult *result = launcher_reply(players[i].launcher)->results;
        accumulate(&players[i].sample->runtime_ms, result->wall_ns / NS_PER_MS);
        accumulate(&players[i].sample->runtime_cpu_ms, result->cpu_ns / NS_PER_MS);
        accumulate(&players[i].sample->runtime_run_queue_ms, run_queue_ms(result));
    }
    return true;
}

bool execution_play(const Execution *execution, Failure **failure)
{
    const Player *players = execution->players;
    size_t input_count = players[0].workload->inputs->len;
    bool fine = true;
    for (size_t i = 0; i < execution->player_count; i++) {
        *players[i].sample = empty_sample;
        fine = fine && players[i].workload->inputs->len == input_count;
    }
    if (!fine)
        *failure = workload_failure(players[0].workload->entry,
                                    "the two sides have different inputs", NULL, NULL);

    for (size_t index = 0; fine && index < input_count; index++)
        fine = play_input(execution, index, failure);
    for (size_t i = 0; !fine && i < execution->player_count; i++) {
        launcher_stop(players[i].launcher);
        sample_clear(players[i].sample);
    }
    return fine;
}

bool execution_is_bare(const Entry *entry)
{
    return !entry->aggregate && !entry->prepare && !entry->run && !entry->results &&
           entry->passes == PASSES_NONE && !entry_uses(entry, "tmp") &&
           !entry_uses(entry, "output");
}

size_t execution_repeat(const Player *player, size_t most, Failure **failure)
{
    CommandLine line = line_of(player, STEP_COMMAND, 0);
    Launch launch = { .repeat = MIN(most, LAUNCH_MAX_REPEAT), .cpu = LAUNCH_ANY_CPU };
    g_autoptr(GError) error = NULL;
    if (!command_start(&line, NULL, launch, player->launcher, &error) ||
        !launcher_await(&player->launcher, 1, &error) ||
        !command_check(&line, player->launcher, &error)) {
        fail(player, NULL, error, &line, failure);
        return 0;
    }
    const LaunchReply *reply = launcher_reply(player->launcher);
    for (size_t i = 0; i < reply->count; i++) {
        player->sample[i] = empty_sample;
        add_usage(&player->sample[i], &reply->results[i]);
    }
    return reply->count;
}
