databaseChangeLog:
  - changeSet:
      id: table
      author: test
      preConditions:
        - not:
            - tableExists:
                tableName: duewheel_migration
      changes:
        - sql: CREATE TABLE by_liquibase (id int PRIMARY KEY)
