"""From corpus to synset: users, extraction jobs, and reviewers' decisions. All of it is people's work.

`users.Users`, `jobs.Jobs` and `desk.Desk` each take a KnowledgeBase.
"""
