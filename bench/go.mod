module github.com/mapweave/mapweave/bench

go 1.26.8
