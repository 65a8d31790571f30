#include "model/history.h"

#include <string.h>

History *history_new(void)
{
    History *history = g_new(History, 1);
    history->runs = g_ptr_array_new_with_free_func((GDestroyNotify)run_free);
    history->acceptances = g_ptr_array_new_with_free_func((GDestroyNotify)acceptance_free);
    return history;
}

History *history_view_new(const History *whole, const char *testbed)
{
    History *view = g_new(History, 1);
    *view = (History){ .runs = g_ptr_array_new(), .acceptances = g_ptr_array_new() };
    for (guint i = 0; i < whole->acceptances->len; i++) {
        Acceptance *acceptance = whole->acceptances->pdata[i];
        if (!acceptance->testbed || g_str_equal(acceptance->testbed, testbed))
            g_ptr_array_add(view->acceptances, acceptance);
    }
    return view;
}

History *history_of_testbed(const History *whole, const char *testbed)
{
    History *view = history_view_new(whole, testbed);
    for (guint i = 0; i < whole->runs->len; i++)
        if (g_str_equal(run_testbed(whole->runs->pdata[i]), testbed))
            g_ptr_array_add(view->runs, whole->runs->pdata[i]);
    return view;
}

void history_free(History *history)
{
    if (!history)
        return;
    g_ptr_array_unref(history->runs);
    g_ptr_array_unref(history->acceptances);
    g_free(history);
}

static int compare_names(const void *name, const void *other)
{
    return strcmp(*(const char *const *)name, *(const char *const *)other);
}

GPtrArray *history_testbeds(const History *history)
{
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; i < history->runs->len; i++) {
        const char *name = run_testbed(history->runs->pdata[i]);
        if (!g_ptr_array_find(names, name, NULL))
            g_ptr_array_add(names, (void *)name);
    }
    g_ptr_array_sort(names, compare_names);
    return names;
}
