package main

import "testing"

func TestHeapGoalGrowsWithTheHeapAndLeavesRoom(t *testing.T) {
	previous := uint64(0)
	for live := uint64(0); live < 4096*mebibyte; live += 7 * mebibyte {
		goal := heapGoal(live)
		if goal < previous || goal < live+live/3 || live < 700*mebibyte && goal > 1024*mebibyte {
			t.Fatalf("a live heap of %d MiB has the goal %d MiB, after %d MiB", live/mebibyte, goal/mebibyte, previous/mebibyte)
		}
		previous = goal
	}
}
