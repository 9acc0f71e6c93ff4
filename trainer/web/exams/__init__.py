"""The pages of quizzes and exams."""
