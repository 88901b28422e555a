"""It keeps every reward, prints as it goes, and shuffles the arms to break ties."""

import math
import random


def any_best(scores, rng):
    return max(rng.sample(range(len(scores)), len(scores)), key=scores.__getitem__)


def epsilon_greedy(bandit, steps, explore, seed):
    rng, seen, means = random.Random(f"mine {seed}"), [[] for _ in range(bandit.arms)], [0] * bandit.arms
    for _ in range(steps):
        at_random, best = int(rng.random() * bandit.arms), any_best(means, rng)
        arm = at_random if rng.random() < explore else best
        seen[arm].append(bandit.pull(arm))
        means[arm] = sum(seen[arm]) / len(seen[arm])
    print("pulls", [len(rewards) for rewards in seen])
    return means


def optimistic_greedy(bandit, steps, explore, learning_rate, initial, seed):
    rng, seen = random.Random(seed), [[initial] for _ in range(bandit.arms)]
    for _ in range(steps):
        arm = any_best([0 if exploring else one[-1] for exploring in [rng.random() < explore] for one in seen], rng)
        seen[arm].append(seen[arm][-1] + learning_rate * (bandit.pull(arm) - seen[arm][-1]))
    return [one[-1] for one in seen]


def ucb(bandit, steps, confidence, seed):
    rng, seen, means = random.Random(seed), [[] for _ in range(bandit.arms)], [0] * bandit.arms
    untried = rng.sample(range(bandit.arms), bandit.arms)
    for t in range(1, steps + 1):
        if untried:
            arm = untried.pop()
        else:
            width = confidence * math.sqrt(math.log(t))
            arm = any_best([mean + width / math.sqrt(len(one)) for mean, one in zip(means, seen, strict=True)], rng)
        seen[arm].append(bandit.pull(arm))
        means[arm] = sum(seen[arm]) / len(seen[arm])
    return means


def gradient_bandit(bandit, steps, learning_rate, baseline, seed):
    rng, seen, likes = random.Random(seed), [], [0] * bandit.arms
    for _ in range(steps):
        log_total = math.log(sum(map(math.exp, likes)))
        chances = [math.exp(like - log_total) for like in likes]
        arm = rng.choices(range(bandit.arms), weights=chances, k=1)[0]
        seen.append(bandit.pull(arm))
        error = seen[-1] - (sum(seen) / len(seen) if baseline else 0)
        likes = [like - learning_rate * error * chance for like, chance in zip(likes, chances, strict=True)]
        likes[arm] += learning_rate * error
    return likes
