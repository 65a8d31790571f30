window.BENCHMARK_DATA = {
  "lastUpdate": 1700000300000,
  "entries": {
    "Go": [
      {"commit": {"id": "aaaaaaa1", "message": "Add the cart\n\nWith a body."}, "date": 1700000001000, "tool": "go", "benches": [
        {"name": "BenchmarkAdd", "value": 2400, "unit": "ns/op\t      96 B/op", "extra": "500000 times\n4 procs"},
        {"name": "BenchmarkAdd - ns/op", "value": 2400, "unit": "ns/op", "extra": "500000 times\n4 procs"},
        {"name": "BenchmarkAdd - B/op", "value": 96, "unit": "B/op", "extra": "500000 times\n4 procs"}]},
      {"commit": {"id": "aaaaaaa1", "message": "Add the cart"}, "date": 1700000300000, "tool": "go", "benches": [
        {"name": "BenchmarkAdd (example.com/shop)", "value": 2500, "unit": "ns/op", "extra": "500000 times\n2 procs"}]}
    ],
    "Rust": [
      {"commit": {"id": "aaaaaaa1", "message": "Add the cart"}, "date": 1700000000000, "tool": "cargo", "benches": [
        {"name": "cart::add", "value": 1000, "range": "± 329", "unit": "ns/iter"}]},
      {"commit": {"id": "bbbbbbb2"}, "date": 1700000100000, "tool": "cargo", "benches": []}
    ],
    "Linux": [
      {"commit": {"id": "ccccccc3"}, "date": 1700000200000, "tool": "pytest", "benches": [
        {"name": "test_add", "value": 500, "unit": "iter/sec", "range": "stddev: 1e-3", "extra": "mean: 2 msec\nrounds: 3"}]}
    ],
    "macOS": [
      {"commit": {"id": "ccccccc3"}, "date": 1700000201000, "tool": "googlecpp", "benches": [
        {"name": "test_add", "value": 4, "unit": "ms/iter", "extra": "iterations: 9\ncpu: 3 ms\nthreads: 1"},
        {"name": "test_add_BigO", "unit": "ns/iter"}]}
    ],
    "Java": [
      {"commit": {"id": "ddddddd4"}, "date": 1700000250000, "tool": "jmh", "benches": [
        {"name": "shop.Cart.add ( {\"size\":\"10\"} )", "value": 3, "unit": "us/op", "extra": "iterations: 3\nforks: 1\nthreads: 1"}]}
    ]
  }
};
