"""The course: tasks that check themselves, and the lessons that are made of them.

>>> from mazepup.course import open_task
>>> task = open_task("gamma")
>>> agent = task.agent()
>>> agent.gamma = 0.9
>>> task.check(agent).passed
True
"""

from typing import TYPE_CHECKING

from mazepup.basics.lazy import on_demand

__all__ = ["list_tasks", "load_course", "open_task"]

if TYPE_CHECKING:
    from mazepup.course.in_python import list_tasks, open_task
    from mazepup.course.loading import load_course
else:
    __getattr__ = on_demand(__name__, {"list_tasks": "in_python", "open_task": "in_python", "load_course": "loading"})
